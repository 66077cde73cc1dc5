// Turns a file that the user opened into text.

const MAX_FILE_BYTES = 128 << 20;

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES >> 20} MB`);
}

export async function readTextFile(file: Blob): Promise<string> {
  checkFileSize(file.size);
  // Unlike `Blob.text`, a FileReader heeds a byte order mark, and so reads the UTF-16 that PowerShell writes.
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
  if (text.startsWith("ML\ufffdR")) throw new Error("it is MLIR bytecode; run it through mlir-opt once to get text");
  if (text.includes("\0")) throw new Error("it is not a text file");
  return text;
}
