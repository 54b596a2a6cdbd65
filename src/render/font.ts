// Letters for the legends of pictures that are made of pixels. They cover ASCII.

/** A letter's size with the gap to its right. The last two rows are below the line. */
export const LETTER_WIDTH = 6;
export const LETTER_HEIGHT = 9;

/** From the blank to the tilde. Each digit is a row of five pixels in base 32, whose highest bit is on the left. */
const GLYPHS =
  `0 4444404 aaa aavavaa 4fke5u4 op248j3 cik8lid 444 2488842 8422248 04lel4 044v44 00000c48 000v 00000cc 01248g
  ehjlphe 4c4444e eh1248v v2421he 26aiv22 vgu11he 68guhhe v124888 ehhehhe ehhf12c 0cc0cc 0cc0c48 248g842 00v0v 8421248 eh12404
  ehnlnge ehhvhhh uhhuhhu ehggghe uhhhhhu vgguggv vgguggg ehgnhhf hhhvhhh e44444e 72222ic hikokih ggggggv hrllhhh hhpljhh ehhhhhe
  uhhuggg ehhhlid uhhukih fgge11u v444444 hhhhhhe hhhhha4 hhhllla hha4ahh hha4444 v1248gv e88888e 0g8421 e22222e 4ah 0000000v
  842 00e1fhf gguhhhu 00egghe 11fhhhf 00ehvge 698s888 00fhhhf1e gguhhhh 40c444e 2062222ic ggikoki c44444e 00qllll 00uhhhh 00ehhhe
  00uhhhugg 00fhhhf11 00mpggg 00fge1u 88s8896 00hhhhf 00hhha4 00hhlla 00ha4ah 00hhhhf1e 00v248v 2448442 4444444 8442448 008l2`.split(
    /\s+/,
  );

/** Calls `plot` for each pixel of a line of text. Accents are dropped, and any other letter beyond ASCII is a "?". */
export function drawText(text: string, plot: (x: number, y: number) => void): void {
  [...text.normalize("NFD").replace(/\p{M}/gu, "")].forEach((letter, place) => {
    const glyph = GLYPHS[letter.charCodeAt(0) - 32] ?? GLYPHS["?".charCodeAt(0) - 32];
    [...glyph].forEach((digit, y) => {
      for (let x = 0; x < 5; x++) if (Number.parseInt(digit, 32) & (16 >> x)) plot(place * LETTER_WIDTH + x, y);
    });
  });
}
