/**
 * Binds state to nodes.
 *
 * A view is a function that builds its nodes once, and registers in a `Scope` how they follow the state.
 * Whoever changes state calls `update`, and a binding is applied only if what it reads has changed.
 * State must be replaced and never changed in place, because values are compared by identity.
 */

const UNSET = Symbol();

/** The bindings, listeners, timers and child scopes that share one view's lifetime. */
export class Scope {
  /** @type {Set<() => unknown>} */
  #steps = new Set();
  #closing = new AbortController();
  /** Aborts when the scope closes. */
  signal = this.#closing.signal;

  get closed() {
    return this.signal.aborted;
  }

  /** Brings the bindings and children up to date, in the order in which they were added. */
  update = () => {
    for (const step of this.#steps) {
      try {
        step();
      } catch (fault) {
        // One view's fault must not freeze the rest of the page.
        reportError(fault);
      }
    }
  };

  /** Ends everything that the scope owns. */
  close = () => {
    this.#steps.clear();
    this.#closing.abort();
  };

  /** @param {() => unknown} step Runs at every update. Prefer `bind`. */
  onUpdate(step) {
    this.#steps.add(step);
  }

  /** @param {() => unknown} cleanUp Runs at once if the scope has closed already. */
  onClose(cleanUp) {
    if (this.closed) cleanUp();
    else this.signal.addEventListener("abort", () => cleanUp());
  }

  /**
   * Calls `apply` at the first update, and at each later one in which `read` gives something new.
   * @template const Value
   * @param {() => Value} read To depend on several values, return them as a list.
   * @param {(value: Value, previous: Value | undefined) => unknown} apply
   */
  bind(read, apply) {
    const offer = whenChanged(apply);
    this.onUpdate(() => offer(read()));
  }

  /**
   * Binds one property of a node.
   * @template {Node} Target
   * @template {keyof Target} Name
   * @param {Target} node
   * @param {Name} name
   * @param {() => Target[Name]} read
   */
  set(node, name, read) {
    this.bind(read, (value) => (node[name] = value));
    return node;
  }

  /** @type {<Target extends HTMLElement>(node: Target, read: () => string) => Target} */
  text = (node, read) => this.set(node, "textContent", read);

  /** Hides a node unless `read` is truthy. @type {<Target extends HTMLElement>(node: Target, read: () => unknown) => Target} */
  show = (node, read) => this.set(node, "hidden", () => !read());

  /** Gives a node a class while `read` is true. @type {(node: Element, name: string, read: () => boolean) => void} */
  toggleClass = (node, name, read) => this.bind(read, (isOn) => node.classList.toggle(name, isOn));

  /**
   * A scope that is updated and closed with this one, and can also be updated or closed alone.
   * @param {() => unknown} [isActive] While this is falsy, this scope's updates skip the child.
   */
  child(isActive = () => true) {
    const child = new Scope();
    const step = () => isActive() && child.update();
    this.onUpdate(step);
    this.signal.addEventListener("abort", child.close, { signal: child.signal });
    child.onClose(() => this.#steps.delete(step));
    if (this.closed) child.close();
    return child;
  }

  /** A child that only its own `update` brings up to date, for what should change at a slower pace. */
  manualChild() {
    return this.child(() => false);
  }

  /**
   * Builds a part in a new child scope whenever `read` gives something new, after closing the one before.
   * @template const Value
   * @param {() => Value} read
   * @param {(scope: Scope, value: Value) => unknown} build
   */
  rebuild(read, build) {
    /** @type {Scope | undefined} */
    let part;
    this.bind(read, (value) => {
      part?.close();
      part = parent.child();
      build(part, value);
    });
    // This keeps every part at the same place in the order of updates.
    const parent = this.child();
  }

  /**
   * Listens until the scope closes.
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => unknown} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.signal });
  }

  /**
   * Repeats `action` until the scope closes, or the returned function is called.
   * @param {number} ms
   * @param {() => unknown} action
   */
  every(ms, action) {
    const timer = setInterval(action, ms);
    const stop = () => clearInterval(timer);
    this.onClose(stop);
    return stop;
  }

  /**
   * @param {Element} element
   * @param {() => unknown} resized Also called when the element is first laid out.
   */
  onResize(element, resized) {
    const observer = new ResizeObserver(() => resized());
    observer.observe(element);
    this.onClose(() => observer.disconnect());
  }
}

/**
 * Wraps `apply` so that it is skipped when given the same value as last time.
 * @template Value
 * @param {(value: Value, previous: Value | undefined) => unknown} apply
 * @returns {(value: Value) => void}
 */
export function whenChanged(apply) {
  /** @type {Value | typeof UNSET} */
  let last = UNSET;
  return (value) => {
    const previous = last;
    last = value;
    if (!isSame(value, previous)) apply(value, previous === UNSET ? undefined : previous);
  };
}

/**
 * A derived value, computed again only when `read` gives something new. An equal list keeps its identity.
 * @template const Input
 * @template Result
 * @param {() => Input} read
 * @param {(input: Input) => Result} compute
 * @returns {() => Result}
 */
export function memo(read, compute) {
  /** @type {Result} */
  let result;
  const offer = whenChanged((/** @type {Input} */ input) => {
    const next = compute(input);
    if (!isSame(next, result)) result = next;
  });
  return () => {
    offer(read());
    return result;
  };
}

/** Compares by identity, and two lists by the identity of their items. @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) =>
  Object.is(a, b) ||
  (Array.isArray(a) &&
    Array.isArray(b) &&
    a.length === b.length &&
    a.every((item, at) => Object.is(item, b[at])));
