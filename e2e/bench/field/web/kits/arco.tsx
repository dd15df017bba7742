import Arco, * as A from '@arco-design/web-vue';
import '@arco-design/web-vue/dist/arco.css';
import english from '@arco-design/web-vue/es/locale/lang/en-us';
import { start } from '../app.tsx';
import { bound, mountVue } from './shared.ts';

const item = ({ label }, input) => (
  <A.FormItem label={label} style={{ margin: 0 }}>
    {input}
  </A.FormItem>
);
const select = (more) => (props) => item(props, <A.Select {...more} options={props.options} {...bound(props)} />);

start({
  mount: mountVue(Arco),
  page: (body) => <A.ConfigProvider locale={english}>{body}</A.ConfigProvider>,
  text: (props) => item(props, <A.Input {...bound(props)} />),
  area: (props) => item(props, <A.Textarea {...bound(props)} />),
  search: (props) => <A.Input placeholder={props.label} {...bound(props)} />,
  number: (props) =>
    item(
      props,
      <A.InputNumber
        mode="button"
        {...bound({ value: Number(props.value), onChange: (value) => props.onChange(String(value)) })}
      />,
    ),
  select: select({}),
  suggest: select({ allowSearch: true }),
  tags: select({ multiple: true }),
  date: (props) => item(props, <A.DatePicker {...bound(props)} />),
  check: (props) => item({ label: '' }, <A.Checkbox {...bound(props)}>{props.label}</A.Checkbox>),
  switch: (props) => item(props, <A.Switch {...bound(props)} />),
  radio: (props) => item(props, <A.RadioGroup options={props.options} {...bound(props)} />),
  button: ({ label, primary, onClick }) => (
    <A.Button type={primary ? 'primary' : 'secondary'} onClick={onClick}>
      {label}
    </A.Button>
  ),
  link: ({ label, onClick }) => <A.Link onClick={onClick}>{label}</A.Link>,
  tabs: ({ parts, active, onChange }) => (
    <A.Tabs activeKey={active} onChange={onChange}>
      {parts.map(({ title, body }, at) => (
        <A.TabPane key={at} title={title}>
          {body}
        </A.TabPane>
      ))}
    </A.Tabs>
  ),
  table: ({ columns, rows }) => (
    <A.Table
      pagination={false}
      data={rows.map((cells) => ({ key: cells[0], cells: () => cells }))}
      columns={columns.map((title, at) => ({ title, render: ({ record }) => record.cells()[at] }))}
    />
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <A.Modal visible title={title} onCancel={onClose}>
      {{ default: () => body, footer: () => buttons }}
    </A.Modal>
  ),
  notify: (text) => A.Message.success(text),
});
