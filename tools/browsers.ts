/** The oldest browsers that docs/hosting.md promises. Scripts and styles are lowered and prefixed for them. */
export const OLDEST_BROWSERS = ['chrome115', 'edge115', 'firefox121', 'safari16.4', 'ios16.4'];
