declare module "virtual:manual-index" {
  /** Every section of the manual. plugin.ts writes this module. */
  export const entries: import("./ranking").Entry[];
}
