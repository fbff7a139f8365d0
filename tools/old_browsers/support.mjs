// Says which features the oldest supported browsers lack, by MDN's compatibility data.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { chrome: "90", chrome_android: "90", safari_ios: "15" };

const isAtMost = (version, limit) =>
  /^≤?\d/.test(version) &&
  version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

/** The browsers that lack a feature, such as "safari_ios 15". `prefix` is one that we also write. */
export function lacking(feature, prefix) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const covers = (version) => (statement) =>
    !statement.flags &&
    !statement.alternative_name &&
    [undefined, prefix].includes(statement.prefix) &&
    isAtMost(statement.version_added, version) &&
    !isAtMost(statement.version_removed, version);
  return Object.entries(OLDEST)
    .filter(([browser, version]) => ![support[browser] ?? []].flat().some(covers(version)))
    .map((each) => each.join(" "));
}

/** Returns a function that reports a node, if any of the browsers lacks the feature it uses. */
export const reporter = (context) => (node, name, feature, prefix) => {
  const browsers = lacking(feature, prefix);
  if (browsers.length)
    context.report({ node, message: `${name} is not in ${browsers.join(", ")}.` });
};

/** The features within a feature, as [name, feature]. */
export const partsOf = (feature) =>
  Object.entries(feature ?? {}).filter(([name]) => name !== "__compat");

/** Groups [name, feature] pairs, and keeps the names of which no meaning works everywhere. */
export function unsupportedNames(pairs) {
  const supported = new Set(
    pairs.filter(([, each]) => !lacking(each).length).map(([name]) => name),
  );
  return new Map(pairs.filter(([name]) => !supported.has(name)));
}
