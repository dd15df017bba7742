import * as R from 'rsuite';
import 'rsuite/dist/rsuite.css';
import { start } from '../app.tsx';
import { isoOf, mountReact } from './shared.ts';

const valued = ({ value, onChange }) => ({ value, onChange });
const ticked = ({ value, onChange }) => ({ checked: value, onChange: (_, checked) => onChange(checked) });
const group = ({ label }, input) => (
  <div>
    <div style={{ marginBottom: '4px' }}>{label}</div>
    {input}
  </div>
);
const listed = (props) => ({
  block: true,
  data: props.options.map((value) => ({ label: value, value })),
  ...valued(props),
});

start({
  mount: mountReact(),
  page: (body) => body,
  text: (props) => group(props, <R.Input {...valued(props)} />),
  area: (props) => group(props, <R.Input as="textarea" rows={2} {...valued(props)} />),
  search: (props) => <R.Input placeholder={props.label} {...valued(props)} />,
  number: (props) =>
    group(props, <R.InputNumber value={props.value} onChange={(value) => props.onChange(String(value))} />),
  select: (props) => group(props, <R.SelectPicker searchable={false} {...listed(props)} />),
  suggest: (props) => group(props, <R.AutoComplete data={props.options} {...valued(props)} />),
  tags: (props) => group(props, <R.TagPicker {...listed(props)} />),
  date: (props) =>
    group(props, <R.DatePicker oneTap format="MM/dd/yyyy" onChange={(day) => props.onChange(isoOf(day))} />),
  check: (props) => <R.Checkbox {...ticked(props)}>{props.label}</R.Checkbox>,
  switch: (props) => <R.Toggle label={props.label} checked={props.value} onChange={props.onChange} />,
  radio: (props) =>
    group(
      props,
      <R.RadioGroup inline {...valued(props)}>
        {props.options.map((option) => (
          <R.Radio key={option} value={option}>
            {option}
          </R.Radio>
        ))}
      </R.RadioGroup>,
    ),
  button: ({ label, primary, onClick }) => (
    <R.Button key={label} appearance={primary ? 'primary' : 'default'} onClick={onClick}>
      {label}
    </R.Button>
  ),
  link: ({ label, onClick }) => <a onClick={onClick}>{label}</a>,
  tabs: ({ parts, active, onChange }) => (
    <R.Tabs activeKey={String(active)} onSelect={(at) => onChange(Number(at))}>
      {parts.map(({ title, body }, at) => (
        <R.Tabs.Tab key={title} eventKey={String(at)} title={title}>
          {body}
        </R.Tabs.Tab>
      ))}
    </R.Tabs>
  ),
  table: ({ columns, rows }) => (
    <R.Table autoHeight data={rows.map((cells) => ({ cells }))}>
      {columns.map((column, at) => (
        <R.Table.Column key={column} flexGrow={1}>
          <R.Table.HeaderCell>{column}</R.Table.HeaderCell>
          <R.Table.Cell>{({ cells }) => cells[at]}</R.Table.Cell>
        </R.Table.Column>
      ))}
    </R.Table>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <R.Modal open onClose={onClose}>
      <R.Modal.Header>
        <R.Modal.Title>{title}</R.Modal.Title>
      </R.Modal.Header>
      <R.Modal.Body>{body}</R.Modal.Body>
      <R.Modal.Footer>{buttons}</R.Modal.Footer>
    </R.Modal>
  ),
  message: ({ text }) => (
    <R.Message type="success" showIcon>
      {text}
    </R.Message>
  ),
});
