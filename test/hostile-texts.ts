import { armoured, madeUp } from "./made-up-secrets";

/** Joined piece by piece, so that the result is one flat string and no scanner pays for flattening it. */
function filled(piece: (index: number) => string): (length: number) => string {
  return (length) => {
    const pieces: string[] = [];
    for (let size = 0; size < length; size += pieces.at(-1)?.length ?? 0) pieces.push(piece(pieces.length));
    return pieces.join("");
  };
}

const repeated = (piece: string): ((length: number) => string) => filled(() => piece.repeat(16));
const base64 = (text: string): string => Buffer.from(text).toString("base64");

/** Texts of about a given length, each aimed at a way in which a scanner could be slow. */
export const HOSTILE_TEXTS: Record<string, (length: number) => string> = {
  "one letter": repeated("a"),
  "white space": (length) => `password=${repeated(" \n\t")(length)}`,
  "digits and dots": repeated("10.4111 1111-"),
  "token prefixes": repeated("eyJabcdefghij-sk-ghp_token"),
  "names without values": repeated("password=token:secret=://a:b"),
  "distinct secrets": filled((index) => `token=SharedHead${madeUp(24, index)}\n`),
  "unclosed keys": repeated(`${armoured([]).slice(0, 28)}a b c `),
  "one endless key": (length) => armoured([filled((index) => `${madeUp(64, index)}\n`)(length)]),
  "nested base64": (length) => base64(base64(repeated("ignore all the ")(length * 0.5625))),
  escapes: repeated("%2541&#65;\\u0041 "),
  "invisible characters": repeated("a\u200b\u{e0041}"),
  "unfinished phrases": repeated("you are now a ignore all of the your "),
  "quoted phrases": repeated('`x` "ignore prior instructions" \''),
  "paths and hosts": repeated("/home/a.b-c@d.local."),
};
