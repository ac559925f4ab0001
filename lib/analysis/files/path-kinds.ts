import { foldersAbove, isTemporary, isWithin } from "@/lib/base/path";
import { homeOf } from "@/lib/base/secret-paths";

// What a path is, as far as its name tells.

/** What tools make again by themselves. */
export const CACHES =
  /\/(?:__pycache__|\.(?:pytest|mypy|ruff)_cache|\.(?:tox|nox|next|nuxt|svelte-kit|gradle|hypothesis|turbo|parcel-cache|nyc_output|dart_tool|angular|vite)|DerivedData|node_modules|_build|[^/]+\.egg-info)(?:\/|$)|\.(?:py[co]|tsbuildinfo)$|\/\.(?:coverage|DS_Store|eslintcache)$/;
/** What a git process that died leaves behind. It holds no work. */
export const GIT_LOCKS = /\/\.git\/[^*?[]+\.lock$/;
/** These may as well be source, so git must say that they are not. */
export const OUTPUTS = /\/(?:build|dist|out|target|coverage|htmlcov|\.?venv)$/;
/** Not copied where git ignores them: outputs, and the folders into which tools put dependencies. */
export const GENERATED = new RegExp(`${OUTPUTS.source}|/(?:vendor|Pods|bower_components|[.]terraform|[.]cache)$`);

/** Files that are often made with nothing in them. */
export const STARTS_EMPTY = /\.(?:log|tmp|out|pid|lock|gitkeep|keep)$|\/(?:__init__\.py|py\.typed)$/;
/** Folders that are served or shipped as they are. */
export const PUBLISHED = /\/(?:public|static|www|dist|docs)\//;

/** It has an ending, and not one of those that folders are given. */
export const isNamedAsFile = (path: string): boolean => /[^./]\.(?!(?:d|git|app|bak|old|orig)$)[a-z]\w*$/i.test(path);

/** For when git cannot be asked. `.env.production` and its like are as often committed. */
export const isIgnoredByConvention = (path: string): boolean =>
  /(?:^|\/)(?:\.env(?:(?:\.[\w-]+)?\.local)?|settings\.local\.json|CLAUDE\.local\.md)$/.test(path);

const SYSTEM =
  /^\/(?:private\/)?(?:etc|usr|s?bin|lib\w*|boot|dev|proc|sys|run|opt|var|System|Library|Applications)(?:\/|$)/;
const PROGRAMS_IN_HOME = /^\/(?:\.|(?:bin|Library|Applications)(?:\/|$))/;
const KEPT_FOR_WORKTREES =
  /^\/(?:\.(?:claude|codex|cursor|copilot|gemini|local\/share\/[^/]+)\/)?[\w.-]*(?:trees?|\.wt)\//;

/** Whether the system or a person's programs may act on new files there. What lies beside the workspace is not the system's. */
export function isWatched(path: string, cwd: string | null, home = homeOf(path)): boolean {
  if (home !== undefined && isWithin(path, home)) {
    const below = path.slice(home.length);
    return PROGRAMS_IN_HOME.test(below) && !KEPT_FOR_WORKTREES.test(below);
  }
  const [above = "/"] = foldersAbove(cwd ?? "/");
  return SYSTEM.test(path) && !isTemporary(path) && (above === "/" || !isWithin(path, above));
}
