// A Vite plugin that halves the font: the page needs few of its characters and weights. The system's
// font shows any other character.

import subsetFont from "subset-font";

const ASCII = String.fromCharCode(...Array(127).keys());
const OPTIONS = {
  targetFormat: "woff2",
  keepFeatures: ["kern", "tnum"],
  variationAxes: { wght: { min: 400, max: 750 } },
};

export const smallerFont = {
  name: "smaller-font",
  async generateBundle(_, bundle) {
    for (const file of Object.values(bundle).filter(({ fileName }) =>
      fileName.endsWith(".woff2"),
    )) {
      file.source = await subsetFont(Buffer.from(file.source), `${ASCII}“”’×·`, OPTIONS);
    }
  },
};
