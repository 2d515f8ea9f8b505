// Builds pages from elements and text nodes, never from markup, so that users' text stays text.

/** @typedef {Node|string|number|false|null|undefined} Leaf */
/** @typedef {Leaf|(Leaf|(Leaf|Leaf[])[])[]} Child */

/**
 * Makes an element. A property that begins with "on" is a handler, and any other an attribute.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, any>} [properties]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name.startsWith('aria-') && value !== undefined) element.setAttribute(name, String(value));
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flat(3).flatMap(child => (child instanceof Node ? child : child || child === 0 ? String(child) : []));
}

/**
 * Replaces an element's children. The focus stays on a control with the same data-key.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? /** @type {HTMLElement} */ (document.activeElement) : undefined;
  element.replaceChildren(...nodes(children));
  const key = focused?.dataset.key;
  const again = focused?.isConnected ? focused : key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** @param {string} id */
export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

let toastTimer = 0;

/**
 * Says something for a few seconds.
 * @param {string} text
 * @param {boolean} [bad]
 */
export function toast(text, bad = false) {
  fill(byId('toast'), h('p', { class: bad && 'bad' }, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId('toast')), bad ? 9000 : 3500);
}

/** @param {unknown} error */
export function explain(error) {
  const message = error instanceof Error ? error.message : String(error);
  return capital(message) + (/[.?!]$/.test(message) ? '' : '.');
}

/**
 * Runs what a control does, once at a time, and shows any error.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 */
export async function attempt(control, action) {
  if (control.ariaBusy) return;
  control.ariaBusy = 'true';
  try {
    await action();
  } catch (error) {
    toast(explain(error), true);
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Record<string, any>} [properties]
 */
export function button(label, action, properties = {}) {
  const element = h('button', { type: 'button', 'data-key': typeof label === 'string' && label, ...properties }, label);
  element.addEventListener('click', () => attempt(element, action));
  return element;
}

/**
 * @param {() => unknown} action
 * @param {...Child} children
 */
export function form(action, ...children) {
  const element = h('form', { class: 'stack' }, ...children);
  element.addEventListener('submit', event => {
    event.preventDefault();
    attempt(element, action);
  });
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export const field = (label, control, hint) => h('label', { class: 'field' }, h('span', {}, label), control, hint && h('small', {}, hint));

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 */
export const ticked = (label, box) => h('label', { class: 'tick' }, box, h('span', {}, label));

/** @param {boolean} checked @param {Record<string, any>} [properties] */
export const checkbox = (checked, properties = {}) => h('input', { type: 'checkbox', checked, ...properties });

/**
 * @param {(string|[string, string])[]} options each a value, or a value and its label
 * @param {string} [chosen]
 * @param {Record<string, any>} [properties]
 */
export function select(options, chosen, properties = {}) {
  const pairs = options.map(option => (typeof option === 'string' ? [option, option] : option));
  return h('select', properties, pairs.map(([value, label]) => h('option', { value, selected: value === chosen }, label)));
}

/** @param {...Child} children */
export const row = (...children) => h('div', { class: 'row' }, ...children);

/** @param {string} title @param {...Child} children */
export const section = (title, ...children) => h('section', { class: 'stack' }, h('h2', {}, title), ...children);

/** @param {string} title @param {...Child} children */
export const folded = (title, ...children) => h('details', {}, h('summary', {}, title), h('div', { class: 'stack' }, ...children));

/**
 * Opens a dialog, and says whether its action was chosen.
 * @param {string} title
 * @param {Child} body
 * @param {string} [action]
 * @returns {Promise<boolean>}
 */
export function dialog(title, body, action) {
  const element = h('dialog', { 'aria-label': title }, h('h2', {}, title), h('div', { class: 'stack', tabindex: 0 }, body));
  element.append(row(action && button(action, () => element.close('yes'), { class: 'primary' }), button(action ? 'Cancel' : 'Close', () => element.close(), { autofocus: true })));
  document.body.append(element);
  element.showModal();
  return new Promise(resolve =>
    element.addEventListener('close', () => {
      element.remove();
      resolve(element.returnValue === 'yes');
    }),
  );
}

/**
 * Shows a link, with a button that copies it.
 * @param {string} label
 * @param {string} link
 */
export function copyable(label, link) {
  const box = h('input', { readonly: true, value: link, 'aria-label': label, onfocus: () => box.select() });
  const copy = async () => {
    box.select();
    if (navigator.clipboard) await navigator.clipboard.writeText(link);
    toast(navigator.clipboard ? 'Copied.' : 'The link is selected, for you to copy.');
  };
  return h('div', { class: 'copyable' }, h('span', {}, label), box, button('Copy', copy, { 'aria-label': `Copy: ${label}`, 'data-key': label }));
}

/** Goes to another page. It settles late, so that the control that called it takes no second click while that page loads. @param {string} address */
export function goTo(address) {
  location.assign(address);
  return new Promise(resolve => setTimeout(resolve, 5000));
}

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const url = URL.createObjectURL(content);
  h('a', { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @param {string} text */
export const capital = text => text.charAt(0).toUpperCase() + text.slice(1);
