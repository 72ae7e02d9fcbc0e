/** Builds the DOM of the app's pages and the games' HUDs. */

/** Adds an element with a class, and perhaps fixed text, to `parent`. */
export function addElement<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  className: string,
  text = '',
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  element.textContent = text;
  return element;
}

/** Returns a setter to call every frame. It formats the value and touches the DOM only when the value changes. */
export function liveText<Value>(
  element: Element,
  format: (value: Value) => string = String,
): (value: Value) => void {
  let shown: Value | undefined;
  let empty = true;
  return (value: Value): void => {
    if (!empty && value === shown) return;
    empty = false;
    shown = value;
    element.textContent = format(value);
  };
}
