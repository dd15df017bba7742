import './ui/styles/tokens.css';
import './ui/styles/base.css';
import { setNonce } from 'get-nonce';
import { createRoot } from 'react-dom/client';
import { ControlBar } from './activity/control-bar.tsx';
import { followAttention } from './attention/store.ts';
import { followTheme } from './settings/store.ts';
import { App } from './shell/app.tsx';

setNonce(document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')?.content ?? '');
followTheme();
const isBar = location.hash === '#bar';
if (!isBar) followAttention();

const root = document.getElementById('root');
if (root) createRoot(root).render(isBar ? <ControlBar /> : <App />);
