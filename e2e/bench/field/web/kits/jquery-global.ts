import jQuery from 'jquery';

// jQuery UI looks for it there as it loads.
Object.assign(window, { jQuery });
