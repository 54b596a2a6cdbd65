/** Text that stays text in XML. Characters that XML forbids are replaced. */
export function escapeXml(text: string): string {
  return text
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function svgDocument(width: number, height: number, attributes: string, elements: readonly string[]): string {
  const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} role="img" ${attributes}>\n${elements.join("\n")}\n</svg>\n`;
}
