import '@picocss/pico/css/pico.css';
import { start } from '../app.tsx';
import { headAndBody } from './plain-table.tsx';
import { controlled, mountReact, ticked } from './shared.ts';

const field = ({ label }, input) => (
  <label>
    {label}
    {input}
  </label>
);
const toggle = (role) => (props) => (
  <label>
    <input type="checkbox" role={role} {...ticked(props)} /> {props.label}
  </label>
);

start({
  mount: mountReact(),
  page: (body) => body,
  text: (props) => field(props, <input {...controlled(props)} />),
  area: (props) => field(props, <textarea rows={2} {...controlled(props)} />),
  search: (props) => <input placeholder={props.label} {...controlled(props)} />,
  select: (props) =>
    field(
      props,
      <select {...controlled(props)}>
        {['', ...props.options].map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>,
    ),
  check: toggle(undefined),
  switch: toggle('switch'),
  radio: (props) => (
    <fieldset>
      <legend>{props.label}</legend>
      {props.options.map((option) => (
        <label key={option}>
          <input type="radio" checked={props.value === option} onChange={() => props.onChange(option)} />{' '}
          <span>{option}</span>
        </label>
      ))}
    </fieldset>
  ),
  button: ({ label, primary, onClick }) => (
    <button type="button" key={label} className={primary ? '' : 'secondary'} onClick={onClick}>
      {label}
    </button>
  ),
  link: ({ label, onClick }) => (
    <a href="#row" onClick={onClick}>
      {label}
    </a>
  ),
  tabs: ({ parts, active, onChange }) => (
    <div>
      <div role="group">
        {parts.map(({ title }, at) => (
          <button type="button" key={title} className={at === active ? '' : 'outline'} onClick={() => onChange(at)}>
            {title}
          </button>
        ))}
      </div>
      {parts[active].body}
    </div>
  ),
  table: (table) => <table className="striped">{headAndBody(table)}</table>,
  dialog: ({ title, body, buttons }) => (
    <dialog open>
      <article>
        <h3>{title}</h3>
        {body}
        <footer>{buttons}</footer>
      </article>
    </dialog>
  ),
  message: ({ text }) => <article>{text}</article>,
});
