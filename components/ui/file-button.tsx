import type { ReactNode } from "react";
import { buttonClass, type Look } from "./button";

type Props = {
  look?: Look;
  multiple?: boolean;
  folder?: boolean;
  onPick: (files: File[]) => void;
  children: ReactNode;
};

export function FileButton({ look, multiple, folder, onPick, children }: Props): ReactNode {
  return (
    <label
      className={`${buttonClass(look)} relative cursor-pointer outline-offset-2 outline-ink has-focus-visible:outline-2`}
    >
      {children}
      <input
        type="file"
        multiple={multiple}
        {...(folder && { webkitdirectory: "" })}
        className="sr-only"
        onChange={({ target }) => {
          if (target.files?.length) onPick([...target.files]);
          // So that the same file, once changed, can be picked again.
          target.value = "";
        }}
      />
    </label>
  );
}
