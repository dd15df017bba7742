import 'uikit/dist/css/uikit.css';
import { start } from '../app.tsx';
import { headAndBody } from './plain-table.tsx';
import { controlled, mountReact, ticked } from './shared.ts';

const field = ({ label }, input) => (
  <div className="uk-form-stacked">
    <label className="uk-form-label">{label}</label>
    <div className="uk-form-controls">{input}</div>
  </div>
);
const check = (props) => (
  <label>
    <input className="uk-checkbox" type="checkbox" {...ticked(props)} /> {props.label}
  </label>
);

start({
  mount: mountReact(),
  page: (body) => body,
  text: (props) => field(props, <input className="uk-input" {...controlled(props)} />),
  area: (props) => field(props, <textarea className="uk-textarea" rows={2} {...controlled(props)} />),
  search: (props) => <input className="uk-input" placeholder={props.label} {...controlled(props)} />,
  select: (props) =>
    field(
      props,
      <select className="uk-select" {...controlled(props)}>
        {['', ...props.options].map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>,
    ),
  check,
  switch: check,
  radio: (props) =>
    field(
      props,
      props.options.map((option) => (
        <label className="uk-margin-right" key={option}>
          <input
            className="uk-radio"
            type="radio"
            checked={props.value === option}
            onChange={() => props.onChange(option)}
          />{' '}
          <span>{option}</span>
        </label>
      )),
    ),
  button: ({ label, primary, onClick }) => (
    <button
      type="button"
      key={label}
      className={`uk-button uk-button-${primary ? 'primary' : 'default'}`}
      onClick={onClick}
    >
      {label}
    </button>
  ),
  link: ({ label, onClick }) => <a onClick={onClick}>{label}</a>,
  tabs: ({ parts, active, onChange }) => (
    <div>
      <ul className="uk-tab">
        {parts.map(({ title }, at) => (
          <li key={title} className={at === active ? 'uk-active' : ''}>
            <a onClick={() => onChange(at)}>{title}</a>
          </li>
        ))}
      </ul>
      {parts[active].body}
    </div>
  ),
  table: (table) => <table className="uk-table uk-table-divider uk-table-small">{headAndBody(table)}</table>,
  dialog: ({ title, body, buttons }) => (
    <div className="uk-modal uk-open" style={{ display: 'block' }}>
      <div className="uk-modal-dialog uk-modal-body">
        <h2 className="uk-modal-title">{title}</h2>
        {body}
        <p className="uk-text-right">{buttons}</p>
      </div>
    </div>
  ),
  message: ({ text }) => <div className="uk-alert uk-alert-success">{text}</div>,
});
