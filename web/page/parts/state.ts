// All that the user has set, as names and texts. The address follows it, so a link and a reload restore it.

/** The longest address. Mail programs and browsers cut longer ones. */
const LONGEST = 100_000;
/** The most characters that an entry of the history keeps. Firefox refuses one of over 16 MiB. */
const MOST_KEPT = 4_000_000;
/** Milliseconds between changes of the address, as browsers refuse many in a row. */
const ADDRESS_PAUSE = 350;

export type Entries = Record<string, string | undefined>;

const values = new Map<string, string>();
const listeners: ((names: string[]) => void)[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

export const get = (name: string) => values.get(name);
export const has = (name: string) => values.has(name);
export const names = () => [...values.keys()];

/** Calls `listener` with the names whose values have changed. */
export const onChange = (listener: (names: string[]) => void) => listeners.push(listener);

/** Sets some values, and removes those that are undefined. */
export function set(entries: Entries) {
  const changed = Object.keys(entries).filter((name) => entries[name] !== values.get(name));
  for (const name of changed) {
    const value = entries[name];
    if (value === undefined) values.delete(name);
    else values.set(name, value);
  }
  if (changed.length === 0) return;
  for (const listener of listeners) listener(changed);
  timer ??= setTimeout(record, ADDRESS_PAUSE);
}

/** Writes the state into the browser's history: into the address, and what does not fit there beside it. */
function record() {
  clearTimeout(timer);
  timer = undefined;
  const { address, isWhole } = link();
  const isKept = !isWhole && [...values.values()].reduce((sum, value) => sum + value.length, 0) <= MOST_KEPT;
  history.replaceState(isKept ? Object.fromEntries(values) : null, "", address);
}

/** Lets the browser's Back undo the next change. */
export function checkpoint() {
  record();
  history.pushState(null, "");
}

/** Sets `entries`, and removes every other value whose name passes `isReplaced`. */
export function replace(entries: Entries, isReplaced: (name: string) => boolean = () => true) {
  set({ ...Object.fromEntries(names().filter(isReplaced).map((name) => [name, undefined])), ...entries });
}

export const fromHistory = () => (history.state as Entries | null) ?? Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The address of this state, and whether it holds all of it. The longest texts are left out first. */
export function link() {
  const spelt = (entry: [string, string]) => (entry[1].length > LONGEST ? entry[1] : new URLSearchParams([entry]).toString());
  const parts = [...values].map(spelt);
  let room = LONGEST;
  const kept = new Set(parts.toSorted((a, b) => a.length - b.length).filter((part) => (room -= part.length + 1) >= 0));
  return { address: `${location.href.split("#")[0]}#${parts.filter((part) => kept.has(part)).join("&")}`, isWhole: room >= 0 };
}

/** Ties each named control of `index.html` to the value of that name. Without one, it has its default. */
export function bindControls() {
  const controls = document.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[role=tabpanel] [name]");
  for (const control of controls) {
    const isFlag = control.type === "checkbox";
    control.addEventListener("input", () => set({ [control.name]: isFlag && !control.matches(":checked") ? undefined : isFlag ? "" : control.value }));
    onChange((changed) => changed.includes(control.name) && show(control));
  }
}

function show(control: HTMLInputElement | HTMLSelectElement) {
  const value = get(control.name);
  if (control instanceof HTMLSelectElement) {
    const options = [...control.options];
    control.selectedIndex = (options.find((option) => option.value === value) ?? options.find((option) => option.defaultSelected))?.index ?? 0;
  } else if (control.type === "checkbox") {
    control.checked = value !== undefined;
  } else if (control.type === "radio") {
    control.checked = value === undefined ? control.defaultChecked : value === control.value;
  } else {
    control.value = value ?? control.defaultValue;
  }
}

/** Gives a bound menu its choices. It shows the stored value if that is among them. */
export function offer(menu: HTMLSelectElement, choices: string[], usual = choices[0]) {
  menu.replaceChildren(...choices.map((choice) => new Option(choice, choice, choice === usual)));
  show(menu);
}
