import * as B from '@blueprintjs/core';
import '@blueprintjs/core/lib/css/blueprint.css';
import { DateInput } from '@blueprintjs/datetime';
import '@blueprintjs/datetime/lib/css/blueprint-datetime.css';
import { MultiSelect, Suggest } from '@blueprintjs/select';
import '@blueprintjs/select/lib/css/blueprint-select.css';
import { enUS } from 'date-fns/locale';
import { start } from '../app.tsx';
import { headAndBody } from './plain-table.tsx';
import { controlled, mountReact, ticked } from './shared.ts';

const group = ({ label }, input) => <B.FormGroup label={label}>{input}</B.FormGroup>;
const listed = ({ options }) => ({
  items: options,
  itemPredicate: (query, item) => item.toLowerCase().includes(query.toLowerCase()),
  itemRenderer: (item, { handleClick, modifiers }) => (
    <B.MenuItem key={item} text={item} active={modifiers.active} onClick={handleClick} />
  ),
  fill: true,
});

start({
  mount: mountReact(),
  page: (body) => <div style={{ fontFamily: 'sans-serif' }}>{body}</div>,
  text: (props) => group(props, <B.InputGroup {...controlled(props)} />),
  area: (props) => group(props, <B.TextArea fill {...controlled(props)} />),
  search: (props) => <B.InputGroup placeholder={props.label} {...controlled(props)} />,
  number: (props) =>
    group(props, <B.NumericInput value={props.value} onValueChange={(_, text) => props.onChange(text)} />),
  select: (props) => group(props, <B.HTMLSelect options={['', ...props.options]} {...controlled(props)} />),
  suggest: (props) =>
    group(props, <Suggest {...listed(props)} inputValueRenderer={String} onItemSelect={props.onChange} />),
  tags: (props) =>
    group(
      props,
      <MultiSelect
        {...listed(props)}
        selectedItems={props.value}
        tagRenderer={String}
        onItemSelect={(item) => props.onChange([...props.value, item])}
      />,
    ),
  date: (props) =>
    group(
      props,
      <DateInput
        locale={enUS}
        maxDate={new Date(2100, 0)}
        dateFnsFormat="yyyy-MM-dd"
        value={props.value || null}
        onChange={(day) => props.onChange(day?.slice(0, 10))}
      />,
    ),
  check: (props) => <B.Checkbox label={props.label} {...ticked(props)} />,
  switch: (props) => <B.Switch label={props.label} {...ticked(props)} />,
  radio: (props) => (
    <B.RadioGroup
      inline
      label={props.label}
      selectedValue={props.value}
      options={props.options.map((value) => ({ value }))}
      onChange={controlled(props).onChange}
    />
  ),
  button: ({ label, primary, onClick }) => (
    <B.Button key={label} text={label} intent={primary ? 'primary' : 'none'} onClick={onClick} />
  ),
  link: ({ label, onClick }) => <a onClick={onClick}>{label}</a>,
  tabs: ({ parts, active, onChange }) => (
    <B.Tabs selectedTabId={active} onChange={onChange}>
      {parts.map(({ title, body }, at) => (
        <B.Tab key={title} id={at} title={title} panel={body} />
      ))}
    </B.Tabs>
  ),
  table: (table) => (
    <B.HTMLTable striped style={{ width: '100%' }}>
      {headAndBody(table)}
    </B.HTMLTable>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <B.Dialog isOpen title={title} onClose={onClose}>
      <B.DialogBody>{body}</B.DialogBody>
      <B.DialogFooter actions={buttons} />
    </B.Dialog>
  ),
  message: ({ text }) => <B.Callout intent="success">{text}</B.Callout>,
});
