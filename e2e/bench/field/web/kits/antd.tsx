import * as A from 'antd';
import { start } from '../app.tsx';
import { controlled, mountReact, ticked } from './shared.ts';

const item = ({ label }, input) => (
  <A.Form.Item label={label} layout="vertical">
    {input}
  </A.Form.Item>
);

start({
  mount: mountReact(),
  page: (body) => <A.App>{body}</A.App>,
  text: (props) => item(props, <A.Input {...controlled(props)} />),
  area: (props) => item(props, <A.Input.TextArea {...controlled(props)} />),
  search: (props) => <A.Input placeholder={props.label} {...controlled(props)} />,
  select: (props) =>
    item(
      props,
      <A.Select value={props.value} onChange={props.onChange} options={props.options.map((value) => ({ value }))} />,
    ),
  check: (props) => <A.Checkbox {...ticked(props)}>{props.label}</A.Checkbox>,
  switch: ({ label, value, onChange }) => (
    <A.Space>
      <A.Switch checked={value} onChange={onChange} />
      <span>{label}</span>
    </A.Space>
  ),
  radio: (props) => item(props, <A.Radio.Group options={props.options} {...controlled(props)} />),
  button: ({ label, primary, onClick }) => (
    <A.Button key={label} type={primary ? 'primary' : 'default'} onClick={onClick}>
      {label}
    </A.Button>
  ),
  link: ({ label, onClick }) => <A.Typography.Link onClick={onClick}>{label}</A.Typography.Link>,
  tabs: ({ parts, active, onChange }) => (
    <A.Tabs
      activeKey={String(active)}
      onChange={(key) => onChange(Number(key))}
      items={parts.map(({ title, body }, at) => ({ key: String(at), label: title, children: body }))}
    />
  ),
  table: ({ columns, rows }) => (
    <A.Table
      pagination={false}
      rowKey="0"
      columns={columns.map((title, at) => ({ title, dataIndex: at }))}
      dataSource={rows.map((cells) => ({ ...cells }))}
    />
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <A.Modal open title={title} footer={buttons} onCancel={onClose}>
      {body}
    </A.Modal>
  ),
  message: ({ text }) => <A.Alert type="success" showIcon title={text} />,
});
