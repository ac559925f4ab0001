/** "Ada, Ben and Cy". */
export function names(people: readonly { name: string }[]): string {
  return new Intl.ListFormat("en-GB").format(people.map(({ name }) => name));
}
