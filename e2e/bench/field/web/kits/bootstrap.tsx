import 'bootstrap/dist/css/bootstrap.css';
import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';
import IMask from 'imask';
import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import * as B from 'react-bootstrap';
import TomSelect from 'tom-select';
import 'tom-select/dist/css/tom-select.bootstrap5.css';
import { start } from '../app.tsx';
import { controlled, mountReact, plugIn, ticked } from './shared.ts';

const group = ({ id, label }, input) => <B.Form.Group controlId={id}><B.Form.Label>{label}</B.Form.Label><div>{input}</div></B.Form.Group>;
const options = (props) => ['', ...props.options].map((option) => <option key={option}>{option}</option>);
const input = (more) => (props) => group(props, <B.Form.Control {...more} {...controlled(props)} />);
const plugged = (attach) => (props) => group(props, <B.Form.Control ref={plugIn((element) => attach(element, props.onChange))} />);
const tom = (multiple) => (props) =>
  group(props, <select multiple={multiple} ref={plugIn((element) => new TomSelect(element, { onChange: (value) => props.onChange(multiple ? [...value] : value) }))}>{options(props)}</select>);

function attachEditor(element, onChange) {
  const editor = new Quill(element, { theme: 'snow' });
  editor.on('text-change', () => onChange(editor.getText().trim()));
}

start({
  mount: mountReact(),
  page: (body) => body,
  text: input({}),
  area: input({ as: 'textarea' }),
  number: input({ type: 'number' }),
  day: input({ type: 'date' }),
  date: plugged((element, onChange) => flatpickr(element, { onChange: (_, text) => onChange(text) })),
  phone: plugged((element, onChange) => IMask(element, { mask: '(000) 000-0000' }).on('accept', () => onChange(element.value.replace(/\D/g, '')))),
  rich: (props) => group(props, <div style={{ height: '90px' }} ref={plugIn((element) => attachEditor(element, props.onChange))} />),
  file: (props) => group(props, <B.Form.Control type="file" onChange={(event) => props.onChange(event.target.files[0]?.name)} />),
  search: (props) => <B.Form.Control type="search" placeholder={props.label} {...controlled(props)} />,
  select: (props) => group(props, <B.Form.Select {...controlled(props)}>{options(props)}</B.Form.Select>),
  suggest: tom(false),
  tags: tom(true),
  check: (props) => <B.Form.Check id={props.id} label={props.label} {...ticked(props)} />,
  switch: (props) => <B.Form.Check type="switch" id={props.id} label={props.label} {...ticked(props)} />,
  radio: (props) => group(props, props.options.map((option) => <B.Form.Check inline type="radio" key={option} id={option} label={option} checked={props.value === option} onChange={() => props.onChange(option)} />)),
  button: ({ label, primary, onClick }) => <B.Button key={label} variant={primary ? 'primary' : 'secondary'} onClick={onClick}>{label}</B.Button>,
  accordion: ({ parts, active, onChange }) => (
    <B.Accordion activeKey={String(active)} onSelect={(key) => onChange(Number(key))}>
      {parts.map(({ title, body }, at) => <B.Accordion.Item key={title} eventKey={String(at)}><B.Accordion.Header>{title}</B.Accordion.Header><B.Accordion.Body>{body}</B.Accordion.Body></B.Accordion.Item>)}
    </B.Accordion>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <B.Modal show onHide={onClose}>
      <B.Modal.Header closeButton><B.Modal.Title>{title}</B.Modal.Title></B.Modal.Header>
      <B.Modal.Body>{body}</B.Modal.Body>
      <B.Modal.Footer>{buttons}</B.Modal.Footer>
    </B.Modal>
  ),
  message: ({ text, onClose }) => <B.Alert variant="success" dismissible onClose={onClose}>{text}</B.Alert>,
});
