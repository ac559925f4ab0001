import type { Pack } from "@/lib/policy/pack";
import type { Mistake } from "@/lib/policy/pack-file";
import { sortSchema, type ProgramSource, type Sort } from "@/lib/policy/program-schema";
import { sortOf } from "../effects/sorts";
import { blankDisk } from "../shell/disk";
import { readCommand } from "./reading";

/** The gravest sort of effect that a command has, apart from what it does to paths. */
export function gravestSort(command: string, programs?: readonly ProgramSource[]): Sort {
  const sorts = readCommand(command, "/project", blankDisk(), programs).effects.map(sortOf);
  return sortSchema.options.findLast((sort) => sorts.includes(sort)) ?? "read";
}

/** The examples of a program's table that are not read as they say. */
export function wrongExamples(
  { examples }: ProgramSource,
  programs?: readonly ProgramSource[],
): { command: string; message: string }[] {
  return Object.entries(examples).flatMap(([command, wanted]) => {
    const sort = gravestSort(command, programs);
    return sort === wanted ? [] : [{ command, message: `“${command}” is read as ${sort}, and not as ${wanted}.` }];
  });
}

/** The wrong examples of a pack's programs, at their lines. */
export function exampleMistakes({ source: { programs }, file }: Pack): Mistake[] {
  return programs.flatMap((program, index) =>
    wrongExamples(program, programs).map(({ command, message }) =>
      file.mistake(["programs", index, "examples", command], `${message} Correct the table or the example.`),
    ),
  );
}
