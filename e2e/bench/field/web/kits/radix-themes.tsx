import * as R from '@radix-ui/themes';
import '@radix-ui/themes/styles.css';
import { start } from '../app.tsx';
import { controlled, mountReact } from './shared.ts';

const group = ({ label }, input) => (
  <div>
    <R.Text as="div" size="2" mb="1" weight="bold">
      {label}
    </R.Text>
    {input}
  </div>
);
const beside =
  (Control) =>
  ({ label, value, onChange }) => (
    <R.Text as="label" size="2">
      <R.Flex gap="2">
        <Control checked={value} onCheckedChange={onChange} />
        {label}
      </R.Flex>
    </R.Text>
  );

start({
  mount: mountReact(),
  page: (body) => <R.Theme>{body}</R.Theme>,
  text: (props) => group(props, <R.TextField.Root {...controlled(props)} />),
  area: (props) => group(props, <R.TextArea {...controlled(props)} />),
  search: (props) => <R.TextField.Root placeholder={props.label} {...controlled(props)} />,
  select: (props) =>
    group(
      props,
      <R.Select.Root value={props.value} onValueChange={props.onChange}>
        <R.Select.Trigger placeholder="Pick one" />
        <R.Select.Content>
          {props.options.map((option) => (
            <R.Select.Item key={option} value={option}>
              {option}
            </R.Select.Item>
          ))}
        </R.Select.Content>
      </R.Select.Root>,
    ),
  check: beside(R.Checkbox),
  switch: beside(R.Switch),
  radio: (props) =>
    group(
      props,
      <R.RadioGroup.Root value={props.value} onValueChange={props.onChange}>
        {props.options.map((option) => (
          <R.RadioGroup.Item key={option} value={option}>
            {option}
          </R.RadioGroup.Item>
        ))}
      </R.RadioGroup.Root>,
    ),
  button: ({ label, primary, onClick }) => (
    <R.Button type="button" key={label} variant={primary ? 'solid' : 'soft'} onClick={onClick}>
      {label}
    </R.Button>
  ),
  link: ({ label, onClick }) => (
    <R.Link href="#row" onClick={onClick}>
      {label}
    </R.Link>
  ),
  tabs: ({ parts, active, onChange }) => (
    <R.Tabs.Root value={String(active)} onValueChange={(at) => onChange(Number(at))}>
      <R.Tabs.List>
        {parts.map(({ title }, at) => (
          <R.Tabs.Trigger key={title} value={String(at)}>
            {title}
          </R.Tabs.Trigger>
        ))}
      </R.Tabs.List>
      {parts[active].body}
    </R.Tabs.Root>
  ),
  table: ({ columns, rows }) => (
    <R.Table.Root>
      <R.Table.Header>
        <R.Table.Row>
          {columns.map((column) => (
            <R.Table.ColumnHeaderCell key={column}>{column}</R.Table.ColumnHeaderCell>
          ))}
        </R.Table.Row>
      </R.Table.Header>
      <R.Table.Body>
        {rows.map((cells) => (
          <R.Table.Row key={cells[0]}>
            {cells.map((cell, at) => (
              <R.Table.Cell key={at}>{cell}</R.Table.Cell>
            ))}
          </R.Table.Row>
        ))}
      </R.Table.Body>
    </R.Table.Root>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <R.Dialog.Root open onOpenChange={onClose}>
      <R.Dialog.Content maxWidth="520px">
        <R.Dialog.Title>{title}</R.Dialog.Title>
        {body}
        <R.Flex gap="3" justify="end">
          {buttons}
        </R.Flex>
      </R.Dialog.Content>
    </R.Dialog.Root>
  ),
  message: ({ text }) => (
    <R.Callout.Root color="green" mb="3">
      <R.Callout.Text>{text}</R.Callout.Text>
    </R.Callout.Root>
  ),
});
