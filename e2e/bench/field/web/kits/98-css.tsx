import '98.css/dist/98.css';
import { start } from '../app.tsx';
import { classic } from './classic.tsx';

start(classic);
