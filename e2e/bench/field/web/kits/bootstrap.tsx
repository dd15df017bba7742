import 'bootstrap/dist/css/bootstrap.css';
import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';
import IMask from 'imask';
import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import Accordion from 'react-bootstrap/Accordion';
import Alert from 'react-bootstrap/Alert';
import Button from 'react-bootstrap/Button';
import Form from 'react-bootstrap/Form';
import Modal from 'react-bootstrap/Modal';
import TomSelect from 'tom-select';
import 'tom-select/dist/css/tom-select.bootstrap5.css';
import { start } from '../app.tsx';
import { controlled, mountReact, plugIn, ticked } from './shared.ts';

const group = ({ id, label }, input) => (
  <Form.Group controlId={id}>
    <Form.Label>{label}</Form.Label>
    <div>{input}</div>
  </Form.Group>
);
const options = (props) => ['', ...props.options].map((option) => <option key={option}>{option}</option>);
const input = (more) => (props) => group(props, <Form.Control {...more} {...controlled(props)} />);
const plugged = (attach) => (props) =>
  group(props, <Form.Control ref={plugIn((element) => attach(element, props.onChange))} />);
const tom = (multiple) => (props) =>
  group(
    props,
    <select
      multiple={multiple}
      ref={plugIn(
        (element) => new TomSelect(element, { onChange: (value) => props.onChange(multiple ? [...value] : value) }),
      )}
    >
      {options(props)}
    </select>,
  );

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
  phone: plugged((element, onChange) =>
    IMask(element, { mask: '(000) 000-0000' }).on('accept', () => onChange(element.value.replace(/\D/g, ''))),
  ),
  rich: (props) =>
    group(props, <div style={{ height: '90px' }} ref={plugIn((element) => attachEditor(element, props.onChange))} />),
  file: (props) =>
    group(props, <Form.Control type="file" onChange={(event) => props.onChange(event.target.files[0]?.name)} />),
  search: (props) => <Form.Control type="search" placeholder={props.label} {...controlled(props)} />,
  select: (props) => group(props, <Form.Select {...controlled(props)}>{options(props)}</Form.Select>),
  suggest: tom(false),
  tags: tom(true),
  check: (props) => <Form.Check id={props.id} label={props.label} {...ticked(props)} />,
  switch: (props) => <Form.Check type="switch" id={props.id} label={props.label} {...ticked(props)} />,
  radio: (props) =>
    group(
      props,
      props.options.map((option) => (
        <Form.Check
          inline
          type="radio"
          key={option}
          id={option}
          label={option}
          checked={props.value === option}
          onChange={() => props.onChange(option)}
        />
      )),
    ),
  button: ({ label, primary, onClick }) => (
    <Button key={label} variant={primary ? 'primary' : 'secondary'} onClick={onClick}>
      {label}
    </Button>
  ),
  accordion: ({ parts, active, onChange }) => (
    <Accordion activeKey={String(active)} onSelect={(key) => onChange(Number(key))}>
      {parts.map(({ title, body }, at) => (
        <Accordion.Item key={title} eventKey={String(at)}>
          <Accordion.Header>{title}</Accordion.Header>
          <Accordion.Body>{body}</Accordion.Body>
        </Accordion.Item>
      ))}
    </Accordion>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <Modal show onHide={onClose}>
      <Modal.Header closeButton>
        <Modal.Title>{title}</Modal.Title>
      </Modal.Header>
      <Modal.Body>{body}</Modal.Body>
      <Modal.Footer>{buttons}</Modal.Footer>
    </Modal>
  ),
  message: ({ text, onClose }) => (
    <Alert variant="success" dismissible onClose={onClose}>
      {text}
    </Alert>
  ),
});
