// Only what the supported browsers lack. Biome does the rest of the linting.

export default {
  // One reads MDN's data, which has every property, and one Can I Use's, which has syntax too.
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  overrides: [{ files: ["**/*.html"], customSyntax: "postcss-html" }],
  reportNeedlessDisables: true,
  rules: {
    // What is allowed or ignored here only refines a page that works without it.
    "plugin/browser-compat": [
      true,
      {
        allow: {
          prefix: false,
          partialImplementation: true,
          features: [
            "at-rules.page",
            "properties.box-orient",
            "properties.line-clamp",
            "properties.print-color-adjust",
            "properties.resize",
            "properties.scrollbar-width",
            "selectors.-webkit-inner-spin-button",
          ],
        },
      },
    ],
    "plugin/no-unsupported-browser-features": [
      true,
      {
        ignorePartialSupport: true,
        ignore: [
          "css-paged-media",
          "css-resize",
          "css-scrollbar",
          "css-touch-action",
          "css3-cursors-grab",
        ],
      },
    ],
    // Neither plugin knows these. Safari drops a text-decoration that has more than the line.
    "function-disallowed-list": ["light-dark"],
    "declaration-property-value-disallowed-list": { "text-decoration": [/ /] },
  },
};
