import * as N from 'naive-ui';
import { start } from '../app.tsx';
import { mountVue } from './shared.ts';

const valued = ({ value, onChange }) => ({ value: value || null, onUpdateValue: onChange });
const item = ({ label }, input) => (
  <N.NFormItem label={label} showFeedback={false}>
    {input}
  </N.NFormItem>
);
const select = (more) => (props) =>
  item(
    props,
    <N.NSelect {...more} options={props.options.map((value) => ({ label: value, value }))} {...valued(props)} />,
  );
const { message } = N.createDiscreteApi(['message']);

start({
  mount: mountVue(),
  page: (body) => body,
  text: (props) => item(props, <N.NInput {...valued(props)} />),
  area: (props) => item(props, <N.NInput type="textarea" {...valued(props)} />),
  search: (props) => <N.NInput placeholder={props.label} {...valued(props)} />,
  number: (props) =>
    item(
      props,
      <N.NInputNumber value={Number(props.value)} onUpdateValue={(value) => props.onChange(String(value))} />,
    ),
  select: select({}),
  suggest: select({ filterable: true }),
  tags: select({ multiple: true }),
  date: (props) =>
    item(
      props,
      <N.NDatePicker
        valueFormat="yyyy-MM-dd"
        formattedValue={props.value || null}
        onUpdateFormattedValue={props.onChange}
      />,
    ),
  check: (props) => <N.NCheckbox label={props.label} checked={props.value} onUpdateChecked={props.onChange} />,
  switch: (props) => item(props, <N.NSwitch value={props.value} onUpdateValue={props.onChange} />),
  radio: (props) =>
    item(
      props,
      <N.NRadioGroup {...valued(props)}>
        {props.options.map((option) => (
          <N.NRadio value={option} label={option} />
        ))}
      </N.NRadioGroup>,
    ),
  button: ({ label, primary, onClick }) => (
    <N.NButton type={primary ? 'primary' : 'default'} onClick={onClick}>
      {label}
    </N.NButton>
  ),
  link: ({ label, onClick }) => (
    <N.NButton size="small" onClick={onClick}>
      {label}
    </N.NButton>
  ),
  tabs: ({ parts, active, onChange }) => (
    <N.NTabs type="line" value={active} onUpdateValue={onChange}>
      {parts.map(({ title, body }, at) => (
        <N.NTabPane name={at} tab={title}>
          {body}
        </N.NTabPane>
      ))}
    </N.NTabs>
  ),
  table: ({ columns, rows }) => (
    <N.NDataTable
      data={rows.map((cells) => ({ key: cells[0], cells }))}
      columns={columns.map((title, at) => ({ title, key: at, render: ({ cells }) => cells[at] }))}
    />
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <N.NModal show preset="card" title={title} style={{ width: '560px' }} onClose={onClose}>
      {{ default: () => body, footer: () => <N.NFlex justify="end">{buttons}</N.NFlex> }}
    </N.NModal>
  ),
  notify: (text) => message.success(text),
});
