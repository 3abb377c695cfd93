// Builds elements. Text always becomes a text node, so nothing that a user typed is read as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event of its name.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else {
      set(element, name, value);
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Sets an attribute, or removes it if the value is false or missing.
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean | null | undefined} value
 */
export function set(element, name, value) {
  if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * An element of the page's frame.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A part of a screen that is drawn again only when its data changes, so that a click or a selection
 * in it survives other news. The keyboard's focus returns to the element with the same `data-key`.
 * @template Data
 * @param {HTMLElement} element
 * @param {(data: Data) => Child[]} draw
 * @returns {{element: HTMLElement, show: (data: Data | null | undefined) => void}}
 */
export function region(element, draw) {
  let drawn = "";
  element.hidden = true;
  return {
    element,
    show(data) {
      const text = JSON.stringify(data ?? null);
      if (text === drawn) {
        return;
      }
      drawn = text;
      const key = element.querySelector(":focus")?.getAttribute("data-key");
      fill(element, ...(data === null || data === undefined ? [] : draw(data)));
      element.hidden = !element.hasChildNodes();
      const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
      if (successor instanceof HTMLElement) {
        successor.focus({ preventScroll: true });
      }
    },
  };
}
