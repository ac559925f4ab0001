import { expect, it } from "vitest";
import { scratchRepository, sh } from "@/test/workspace";
import { tipsAt } from "./project";

it("ties a push to the branches and repositories that it names, and to no others", async () => {
  const commit = "-c user.name=A -c user.email=a@example.org commit -q --allow-empty -m";
  const root = scratchRepository({ "a.txt": "" }, `git branch fix-one && git branch fix-two && git init -q inner`);
  sh(root, `git -C inner ${commit} first && git worktree add -q side fix-one`);
  const pushes = [
    "git push",
    "git push origin fix-one",
    "git push origin fix-two",
    "git push --all",
    "git -C inner push",
  ];
  const tips = () =>
    Promise.all(pushes.map((line) => tipsAt(line.includes("inner") ? [root, `${root}/inner`] : [root], line)));
  async function movedBy(change: string) {
    const before = await tips();
    sh(root, change);
    const after = await tips();
    return pushes.filter((_, at) => before[at] !== after[at]);
  }
  expect(await movedBy(`git -C side ${commit} more`)).toEqual(["git push origin fix-one", "git push --all"]);
  expect(await movedBy(`git -C inner ${commit} more`)).toEqual(["git -C inner push"]);
  expect(await movedBy(`git ${commit} more`)).toEqual(pushes);
});
