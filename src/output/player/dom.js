// Small helpers for the document. Text always goes in as text, never as markup.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function makeButton(className, action, ...children) {
    const button = make("button", className, ...children);
    button.addEventListener("click", action);
    return button;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function makeSvg(tag, attributes = {}) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    setAttributes(element, attributes);
    return element;
}

/**
 * @param {Element} element
 * @param {Record<string, string | number | boolean | null>} attributes Null removes one.
 */
export function setAttributes(element, attributes) {
    for (const name in attributes) {
        const value = attributes[name];
        if (value === null) element.removeAttribute(name);
        else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
    }
}

/**
 * Has a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
    byId("announcement").textContent = text;
}

/**
 * A letter of another alphabet stands for the Latin one on its key.
 * @param {KeyboardEvent} event
 */
function keyName({ key, code, shiftKey }) {
    if (key.length > 1) return shiftKey ? `Shift+${key}` : key;
    return (key > "~" && code.startsWith("Key") ? code.slice(-1) : key).toLowerCase();
}

/**
 * Runs the action for a key that is pressed on the element or within it, unless an inner element
 * took the key, or the action returns false. A key's name may start with "Shift+".
 * @param {GlobalEventHandlers} element
 * @param {Record<string, (event: KeyboardEvent) => unknown>} actions
 */
export function onKeys(element, actions) {
    element.addEventListener("keydown", (event) => {
        if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
        const action = actions[keyName(event)];
        if (action && action(event) !== false) event.preventDefault();
    });
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
    return Math.max(least, Math.min(most, value));
}

/** Tells its listeners that something has changed. */
export class Signal {
    /** @type {(() => void)[]} */
    #listeners = [];

    /** @param {() => void} listener */
    listen(listener) {
        this.#listeners.push(listener);
    }

    send() {
        for (const listener of this.#listeners) listener();
    }
}
