// Finds things on a page as a person would, by their words or their place on the map.
// Each function returns nothing until what it wants is there.
({
  control(name, within) {
    const words = e => (e.ariaLabel ?? (e.labels?.[0]?.querySelector('span') ?? e.labels?.[0] ?? e).textContent).trim();
    const scopes = [...document.querySelectorAll(document.querySelector('dialog') ? 'dialog' : within || 'body')];
    const all = scopes.flatMap(scope => [...scope.querySelectorAll('button, a, input, select, textarea, summary')]).filter(e => e.checkVisibility() && !e.disabled && !e.ariaBusy && !e.ariaDisabled);
    return all.find(e => words(e) === name) ?? all.find(e => words(e).startsWith(name));
  },

  point(name, within) {
    const control = this.control(name, within);
    control?.scrollIntoView({ block: 'center', inline: 'nearest' });
    const box = control?.getBoundingClientRect();
    const at = box && [box.x + box.width / 2, box.y + box.height / 2];
    return at && this.aim(at, (x, y) => this.control(name, within)?.contains(document.elementFromPoint(x, y)));
  },

  // A page may move between the aim and the click. A person would aim again, so such a click is kept from the page.
  aim(at, hits) {
    if (!hits(...at)) return undefined;
    if (!window.aiming) {
      for (const kind of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
        addEventListener(kind, event => {
          if (!event.isTrusted || event.pointerType === 'touch') return;
          if (kind === 'pointerdown') {
            aiming.missed = !aiming.hits(event.x, event.y);
            aiming.button = event.target.closest('button');
          }
          // A press on a button acts only when it is let go, and the button may have moved by then.
          if (kind === 'pointerup' && aiming.button?.isConnected && !aiming.button.contains(event.target)) aiming.missed = true;
          if (!aiming.missed) return;
          event.stopImmediatePropagation();
          event.preventDefault();
        }, true);
      }
    }
    window.aiming = { hits };
    return at;
  },

  // Says whether the last click missed, and lets all further ones through.
  missed() {
    const missed = window.aiming?.missed;
    if (window.aiming) window.aiming = { hits: () => true };
    return missed ? 1 : 0;
  },

  choose(name, within, value) {
    const control = this.control(name, within);
    if (!control || ![...control.options].some(option => option.value === value)) return undefined;
    control.value = value;
    return control.dispatchEvent(new Event('change', { bubbles: true }));
  },

  // The point of a space that is furthest inside it, or with a side of -1 or 1, nearest that side of the screen.
  space(id, side) {
    const space = document.querySelector(`.space[data-space="${id}"]`);
    if (!space || document.querySelector('.editor[aria-busy]')) return undefined;
    const frame = space.closest('.frame, .drawing');
    frame.scrollIntoView({ block: 'nearest' });
    const [a, b] = [space.getBoundingClientRect(), frame.getBoundingClientRect()];
    const [left, right, top, bottom] = [Math.max(a.left, b.left), Math.min(a.right, b.right), Math.max(a.top, b.top), Math.min(a.bottom, b.bottom)];
    const is = (x, y) => {
      const stack = document.elementsFromPoint(x, y);
      return frame.contains(stack[0]) && stack.map(e => e.closest('.unit, .space')).find(Boolean)?.dataset.space === id;
    };
    const points = [];
    const step = Math.max(3, Math.sqrt(Math.max(0, (right - left) * (bottom - top)) / (side ? 4000 : 400)));
    for (let x = left + 2; x < right; x += step) for (let y = top + 2; y < bottom; y += step) points.push([Math.round(x), Math.round(y)]);
    const rank = ([x, y]) => (side ? -side * x : Math.hypot(x - (left + right) / 2, y - (top + bottom) / 2));
    const found = points.sort((p, q) => rank(p) - rank(q)).find(([x, y]) => is(x, y) && is(x + 1, y + 1) && is(x - 1, y - 1));
    if (!found) this.control('Fit the whole map')?.click();
    return found && this.aim(found, is);
  },

  lit(kind) {
    const ids = [...document.querySelectorAll(`.lights .${kind}`)].map(path => path.dataset.lit).sort();
    return ids.length > 0 ? ids : undefined;
  },

  texts(selector, want) {
    const found = [...document.querySelectorAll(selector)].map(e => e.textContent);
    return JSON.stringify(found.sort()) === JSON.stringify(want.sort());
  },

  sees(text) {
    const typed = [...document.querySelectorAll('textarea, input')].filter(e => e.checkVisibility()).map(e => e.value);
    return [document.body.innerText, ...typed].some(shown => shown.includes(text)) || undefined;
  },
})
