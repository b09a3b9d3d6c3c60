// Pinned to 1.5.0 in package.json: 1.6.0 crashes Node 20.
declare module "fs-native-extensions" {
  /** Takes the operating system's lock on an open file, or answers false. It ends with the process. */
  export function tryLock(descriptor: number): boolean;
}
