// A text indexed by line, without a string per line.

export class Lines {
  private readonly starts: number[] = [];
  readonly text: string;

  constructor(text: string) {
    this.text = text.trimEnd();
    if (this.text === "") return;
    let start = 0;
    do {
      this.starts.push(start);
      start = this.text.indexOf("\n", start) + 1;
    } while (start > 0);
  }

  get count(): number {
    return this.starts.length;
  }

  start(line: number): number {
    return this.starts[line] ?? this.text.length + 1;
  }

  at(line: number): string {
    return this.text.slice(this.start(line), this.start(line + 1) - 1);
  }

  /** The line that holds `offset`, counted from 0. */
  lineOf(offset: number): number {
    let [low, high] = [0, this.count - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.start(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
