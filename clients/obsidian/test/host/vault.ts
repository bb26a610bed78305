import { system } from "./bridge";

export interface File {
  path: string;
}

export class FileSystemAdapter {
  getBasePath() {
    return window.machine.vault;
  }
}

export class Vault {
  readonly adapter = new FileSystemAdapter();
  private readonly files: File[] = window.machine.files.map((path) => ({ path }));

  getFileByPath(path: string) {
    return this.files.find((file) => file.path === path) ?? null;
  }

  getFolderByPath(path: string) {
    return this.files.some((file) => file.path.startsWith(`${path}/`)) ? { path } : null;
  }

  createFolder(path: string) {
    return system("mkdir", onDisk({ path }));
  }

  async create(path: string, text: string) {
    const file = { path };
    this.files.push(file);
    await this.modify(file, text);
    return file;
  }

  read(file: File) {
    return system("readFile", onDisk(file));
  }

  modify(file: File, text: string) {
    return system("writeFile", onDisk(file), text);
  }

  async process(file: File, change: (text: string) => string) {
    await this.modify(file, change(await this.read(file)));
  }
}

function onDisk(file: File) {
  return `${window.machine.vault}/${file.path}`;
}
