import Edit from '@mui/icons-material/Edit';
import MoreVert from '@mui/icons-material/MoreVert';
import Refresh from '@mui/icons-material/Refresh';
import Save from '@mui/icons-material/Save';
import * as M from '@mui/material';
import { DatePicker, LocalizationProvider } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { useState } from 'react';
import { start } from '../app.tsx';
import { controlled, isoOf, mountReact, ticked } from './shared.ts';

const ICONS = { edit: <Edit />, refresh: <Refresh />, save: <Save /> };
const field = (props, more = {}) => <M.TextField fullWidth label={props.label} {...controlled(props)} {...more} />;
const suggest = ({ label, options, value, onChange }, multiple) => (
  <M.Autocomplete
    multiple={multiple}
    options={options}
    value={value || null}
    onChange={(_, picked) => onChange(picked)}
    renderInput={(input) => <M.TextField {...input} label={label} />}
  />
);

function RowMenu({ items, onPick }) {
  const [anchor, setAnchor] = useState(null);
  return (
    <>
      <M.IconButton size="small" onClick={(event) => setAnchor(event.currentTarget)}>
        <MoreVert />
      </M.IconButton>
      <M.Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        {items.map((item) => (
          <M.MenuItem key={item} onClick={() => (setAnchor(null), onPick(item))}>
            {item}
          </M.MenuItem>
        ))}
      </M.Menu>
    </>
  );
}

const cellsOf = (cells) => (
  <M.TableRow key={cells[0]}>
    {cells.map((cell, at) => (
      <M.TableCell key={at}>{cell}</M.TableCell>
    ))}
  </M.TableRow>
);

start({
  mount: mountReact(),
  page: (body) => (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <M.CssBaseline />
      {body}
    </LocalizationProvider>
  ),
  text: field,
  area: (props) => field(props, { multiline: true, rows: 2 }),
  search: (props) => field(props, { size: 'small' }),
  number: (props) => field(props, { type: 'number' }),
  select: (props) =>
    field(props, {
      select: true,
      children: props.options.map((option) => (
        <M.MenuItem key={option} value={option}>
          {option}
        </M.MenuItem>
      )),
    }),
  suggest: (props) => suggest(props, false),
  tags: (props) => suggest(props, true),
  date: ({ label, onChange }) => <DatePicker label={label} onChange={(date) => onChange(isoOf(date))} />,
  check: (props) => <M.FormControlLabel label={props.label} control={<M.Checkbox {...ticked(props)} />} />,
  switch: (props) => <M.FormControlLabel label={props.label} control={<M.Switch {...ticked(props)} />} />,
  radio: (props) => (
    <M.FormControl>
      <M.FormLabel>{props.label}</M.FormLabel>
      <M.RadioGroup row {...controlled(props)}>
        {props.options.map((option) => (
          <M.FormControlLabel key={option} label={option} value={option} control={<M.Radio />} />
        ))}
      </M.RadioGroup>
    </M.FormControl>
  ),
  button: ({ label, primary, onClick }) => (
    <M.Button key={label} variant={primary ? 'contained' : 'text'} onClick={onClick}>
      {label}
    </M.Button>
  ),
  icon: ({ icon, onClick }) => <M.IconButton onClick={onClick}>{ICONS[icon]}</M.IconButton>,
  menu: (props) => <RowMenu {...props} />,
  steps: ({ parts, active }) => (
    <div>
      <M.Stepper activeStep={active}>
        {parts.map(({ title }) => (
          <M.Step key={title}>
            <M.StepLabel>{title}</M.StepLabel>
          </M.Step>
        ))}
      </M.Stepper>
      {parts[active].body}
    </div>
  ),
  table: ({ columns, rows }) => (
    <M.Table size="small">
      <M.TableHead>{cellsOf(columns)}</M.TableHead>
      <M.TableBody>{rows.map(cellsOf)}</M.TableBody>
    </M.Table>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <M.Dialog open fullWidth onClose={onClose}>
      <M.DialogTitle>{title}</M.DialogTitle>
      <M.DialogContent>{body}</M.DialogContent>
      <M.DialogActions>{buttons}</M.DialogActions>
    </M.Dialog>
  ),
  message: ({ text, onClose }) => <M.Snackbar open autoHideDuration={5000} message={text} onClose={onClose} />,
});
