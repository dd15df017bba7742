import '7.css/dist/7.css';
import { start } from '../app.tsx';
import { classic } from './classic.tsx';

start(classic);
