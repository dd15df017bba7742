import 'primeicons/primeicons.css';
import { AutoComplete } from 'primereact/autocomplete';
import { Button } from 'primereact/button';
import { Calendar } from 'primereact/calendar';
import { Checkbox } from 'primereact/checkbox';
import { Column } from 'primereact/column';
import { DataTable } from 'primereact/datatable';
import { Dialog } from 'primereact/dialog';
import { Dropdown } from 'primereact/dropdown';
import { InputNumber } from 'primereact/inputnumber';
import { InputSwitch } from 'primereact/inputswitch';
import { InputText } from 'primereact/inputtext';
import { InputTextarea } from 'primereact/inputtextarea';
import { Message } from 'primereact/message';
import { MultiSelect } from 'primereact/multiselect';
import { RadioButton } from 'primereact/radiobutton';
import 'primereact/resources/themes/lara-light-blue/theme.css';
import { TabPanel, TabView } from 'primereact/tabview';
import { useState } from 'react';
import { start } from '../app.tsx';
import { controlled, dateOf, isoOf, matching, mountReact } from './shared.ts';

const group = ({ label }, input) => (
  <div className="p-fluid">
    <div style={{ marginBottom: '6px' }}>{label}</div>
    {input}
  </div>
);
const beside = (label, input) => (
  <label key={label} style={{ display: 'inline-flex', gap: '8px', alignItems: 'center', marginRight: '16px' }}>
    {input}
    {label}
  </label>
);

function Suggest(props) {
  const [suggestions, setSuggestions] = useState([]);
  return (
    <AutoComplete
      suggestions={suggestions}
      completeMethod={({ query }) => setSuggestions(matching(props, query))}
      {...controlled(props)}
    />
  );
}

start({
  mount: mountReact(),
  page: (body) => <div style={{ fontFamily: 'var(--font-family)', color: 'var(--text-color)' }}>{body}</div>,
  text: (props) => group(props, <InputText {...controlled(props)} />),
  area: (props) => group(props, <InputTextarea rows={2} {...controlled(props)} />),
  search: (props) => <InputText placeholder={props.label} {...controlled(props)} />,
  number: (props) =>
    group(
      props,
      <InputNumber
        showButtons
        value={Number(props.value)}
        onValueChange={({ value }) => props.onChange(String(value))}
      />,
    ),
  select: (props) => group(props, <Dropdown placeholder="Select" options={props.options} {...controlled(props)} />),
  tags: (props) => group(props, <MultiSelect placeholder="Select" options={props.options} {...controlled(props)} />),
  suggest: (props) => group(props, <Suggest {...props} />),
  date: (props) =>
    group(props, <Calendar value={dateOf(props.value)} onChange={({ value }) => props.onChange(isoOf(value))} />),
  check: (props) =>
    beside(props.label, <Checkbox checked={props.value} onChange={({ checked }) => props.onChange(checked)} />),
  switch: (props) =>
    beside(props.label, <InputSwitch checked={props.value} onChange={({ value }) => props.onChange(value)} />),
  radio: (props) =>
    group(
      props,
      props.options.map((option) =>
        beside(option, <RadioButton checked={props.value === option} onChange={() => props.onChange(option)} />),
      ),
    ),
  button: ({ label, primary, onClick }) => (
    <Button type="button" key={label} label={label} outlined={!primary} onClick={onClick} />
  ),
  link: ({ label, onClick }) => <Button type="button" link label={label} style={{ padding: 0 }} onClick={onClick} />,
  tabs: ({ parts, active, onChange }) => (
    <TabView activeIndex={active} onTabChange={({ index }) => onChange(index)}>
      {parts.map(({ title, body }) => (
        <TabPanel key={title} header={title}>
          {body}
        </TabPanel>
      ))}
    </TabView>
  ),
  table: ({ columns, rows }) => (
    <DataTable value={rows.map((cells) => ({ cells }))}>
      {columns.map((column, at) => (
        <Column key={column} header={column} body={({ cells }) => cells[at]} />
      ))}
    </DataTable>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <Dialog visible header={title} footer={<div>{buttons}</div>} style={{ width: '560px' }} onHide={onClose}>
      {body}
    </Dialog>
  ),
  message: ({ text }) => <Message severity="success" text={text} />,
});
