// Translates the page's own text, and holds the languages and the display's size from the server.

/** `words` by language, each language's name in `languages`, and the `display`'s size. */
export const constants = {};

let language = document.documentElement.lang;

export async function loadConstants() {
  Object.assign(constants, await (await fetch("/private/constants.json")).json());
}

export function setLanguage(chosen) {
  // Setting `lang` restyles the whole page, even to what it was.
  if (chosen === language) return;
  language = chosen;
  document.documentElement.lang = chosen;
  document.title = say("Sobory");
}

export function say(message, fields = {}) {
  const translated = constants.words[language]?.[message] ?? message;
  return translated.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}
