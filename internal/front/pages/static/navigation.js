// The parts of every page's header that depend on who is looking.

import { byId } from './dom.js';
import { operatorKey } from './keyring.js';
import { account, onAccountChange, signInAddress } from './signed-in.js';

export function showNavigation() {
  const name = account()?.name;
  const link = byId('account');
  link.textContent = name ?? 'Sign in';
  link.setAttribute('href', name || location.pathname === '/account' ? '/account' : signInAddress());
  byId('operator').hidden = !operatorKey();
  for (const place of byId('site').querySelectorAll('a')) place.ariaCurrent = place.pathname === location.pathname ? 'page' : null;
}

showNavigation();
onAccountChange(showNavigation);
