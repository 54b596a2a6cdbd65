/** Gives the bytes of a WebAssembly module. Most runs need only one of the four, so none is read until it is asked for. */
export type Binary = () => Uint8Array<ArrayBuffer>;

/** The library holds its modules in base64, so that no bundler or server has to know about them. */
export function embedded(base64: string): Binary {
  return () => {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  };
}
