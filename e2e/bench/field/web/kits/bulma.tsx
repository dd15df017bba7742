import 'bulma/css/bulma.css';
import { start } from '../app.tsx';
import { headAndBody } from './plain-table.tsx';
import { controlled, mountReact, ticked } from './shared.ts';

const field = ({ label }, input) => (
  <div className="field">
    <label className="label">{label}</label>
    <div className="control">{input}</div>
  </div>
);
const check = (props) => (
  <label className="checkbox">
    <input type="checkbox" {...ticked(props)} /> {props.label}
  </label>
);

start({
  mount: mountReact(),
  page: (body) => body,
  text: (props) => field(props, <input className="input" {...controlled(props)} />),
  area: (props) => field(props, <textarea className="textarea" rows={2} {...controlled(props)} />),
  search: (props) => <input className="input" placeholder={props.label} {...controlled(props)} />,
  select: (props) =>
    field(
      props,
      <div className="select">
        <select {...controlled(props)}>
          {['', ...props.options].map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      </div>,
    ),
  check,
  switch: check,
  radio: (props) =>
    field(
      props,
      <div className="radios">
        {props.options.map((option) => (
          <label className="radio" key={option}>
            <input type="radio" checked={props.value === option} onChange={() => props.onChange(option)} />{' '}
            <span>{option}</span>
          </label>
        ))}
      </div>,
    ),
  button: ({ label, primary, onClick }) => (
    <button type="button" key={label} className={`button ${primary ? 'is-link' : ''}`} onClick={onClick}>
      {label}
    </button>
  ),
  link: ({ label, onClick }) => <a onClick={onClick}>{label}</a>,
  tabs: ({ parts, active, onChange }) => (
    <div>
      <div className="tabs">
        <ul>
          {parts.map(({ title }, at) => (
            <li key={title} className={at === active ? 'is-active' : ''}>
              <a onClick={() => onChange(at)}>{title}</a>
            </li>
          ))}
        </ul>
      </div>
      {parts[active].body}
    </div>
  ),
  table: (table) => <table className="table is-striped is-fullwidth">{headAndBody(table)}</table>,
  dialog: ({ title, body, buttons }) => (
    <div className="modal is-active">
      <div className="modal-background" />
      <div className="modal-card">
        <header className="modal-card-head">
          <p className="modal-card-title">{title}</p>
        </header>
        <section className="modal-card-body">{body}</section>
        <footer className="modal-card-foot">
          <div className="buttons">{buttons}</div>
        </footer>
      </div>
    </div>
  ),
  message: ({ text }) => <div className="notification is-success">{text}</div>,
});
