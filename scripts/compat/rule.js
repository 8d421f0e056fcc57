/**
 * An ESLint rule that looks up each use of the browser's API in MDN's compatibility data. The
 * published plugins miss inherited and static members, and the attributes that `el` is given.
 */

import { createRequire } from "node:module";
import browserslist from "browserslist";

const { api, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const BROWSERS = browserslist().map((entry) => {
  const [name, version] = entry.split(" ");
  return { name: name === "ios_saf" ? "safari_ios" : name, version: Number.parseFloat(version) };
});

/** The names of the browsers in which some version that we support lacks a feature. */
function lacking({ __compat: { support } }) {
  const number = (text) => Number.parseFloat(String(text).replace("≤", ""));
  const has = ({ name, version }) =>
    [support[name]].flat().some((span) => {
      const plain = !(span.flags || span.prefix || span.alternative_name);
      const removed = number(span.version_removed) <= version;
      return plain && number(span.version_added) <= version && !removed;
    });
  return [...new Set(BROWSERS.filter((browser) => !has(browser)).map(({ name }) => name))];
}

/** The names of a type and of all that it extends. */
function lineage(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [type.symbol?.name, ...bases.flatMap(lineage)];
}

function create(context) {
  const { program, esTreeNodeToTSNodeMap, getTypeAtLocation } = context.sourceCode.parserServices;
  const allowed = context.options;
  const checker = program.getTypeChecker();

  /** The first of the candidates that the data knows decides. */
  function check(node, name, candidates) {
    if (allowed.includes(name)) return;
    const feature = candidates.find((candidate) => candidate?.__compat);
    const browsers = feature ? lacking(feature).join(", ") : "";
    if (browsers) context.report({ node, messageId: "lacking", data: { name, browsers } });
  }

  function checkMember(node, owner, name) {
    const type = checker.getApparentType(getTypeAtLocation(owner).getNonNullableType());
    const inherited = lineage(type).map((each) => (api[each] ?? javascript.builtins[each])?.[name]);
    const statics = [api[owner.name]?.[`${name}_static`], javascript.builtins[owner.name]?.[name]];
    check(node, name, [...inherited, ...statics]);
  }

  function checkAttributes(node, tag) {
    const expected = checker.getContextualType(esTreeNodeToTSNodeMap.get(node));
    const values = expected?.getNonNullableType().getStringIndexType();
    if (values?.aliasSymbol?.name !== "Attribute") return;
    for (const { name } of getTypeAtLocation(node).getProperties())
      check(node, name, [html.elements[tag]?.[name], html.global_attributes[name]]);
  }

  return {
    Program() {
      const { through, variables } = context.sourceCode.scopeManager.globalScope;
      for (const { identifier } of [...through, ...variables.flatMap((each) => each.references)]) {
        const { name } = identifier;
        check(identifier, name, [api[name], api.Window[name]]);
      }
    },
    "MemberExpression[computed=false]"({ object, property }) {
      checkMember(property, object, property.name);
    },
    "CallExpression[callee.property.name=addEventListener]"({ callee, arguments: [type] }) {
      checkMember(type, callee.object, `${type.value}_event`);
    },
    CallExpression({ callee, arguments: given }) {
      const tag = callee.name === "el" ? given[0].value : "button";
      for (const node of given) checkAttributes(node, tag);
    },
  };
}

export default {
  meta: {
    schema: { type: "array", items: { type: "string" } },
    messages: { lacking: "{{name}} is missing from supported versions of: {{browsers}}." },
  },
  create,
};
