// Starts `prml-sym server`, which does all the work.
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const ENDINGS = "tex,sty,cls,md,markdown,Rmd,rmd,qmd,mdx,rst";
const IN_VENV = process.platform === "win32" ? ".venv/Scripts/prml-sym.exe" : ".venv/bin/prml-sym";

let client;
let lastRestart = Promise.resolve();

function program(folders) {
  const chosen = vscode.workspace.getConfiguration("prml-sym").get("path");
  if (chosen) return chosen;
  const own = vscode.workspace.isTrusted ? folders.map((folder) => path.join(folder, IN_VENV)) : [];
  return own.find((file) => fs.existsSync(file)) ?? "prml-sym";
}

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.stop();
}

async function start(watcher, outputChannel) {
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const command = program(folders);
  const args = ["server", ...vscode.workspace.getConfiguration("prml-sym").get("arguments")];
  // Windows looks for a program in the working directory first, so an untrusted one is not entered.
  const cwd = (vscode.workspace.isTrusted && folders[0]) || __dirname;
  const documentSelector = [
    { scheme: "file", pattern: `**/*.{${ENDINGS}}` },
    { notebook: "jupyter-notebook", language: "markdown" },
    ...["markdown", "latex", "restructuredtext"].map((language) => ({ scheme: "untitled", language })),
  ];
  const options = { documentSelector, outputChannel, synchronize: { fileEvents: watcher } };
  client = new LanguageClient("prml-sym", "prml-sym", { command, args, options: { cwd } }, options);
  try {
    await client.start();
  } catch {
    const message = `\`${command} server\` did not start. Install prml-sym, or set prml-sym.path.`;
    vscode.window.showErrorMessage(message, "Open Settings").then((chosen) => {
      if (chosen) vscode.commands.executeCommand("workbench.action.openSettings", "prml-sym.path");
    });
  }
}

exports.activate = (context) => {
  // Besides write-ups, verdicts depend on the settings, the baseline and a site's macros.
  const watcher = vscode.workspace.createFileSystemWatcher(`**/*.{${ENDINGS},toml,json,yml,yaml}`);
  const output = vscode.window.createOutputChannel("prml-sym", { log: true });
  const again = () => stop().finally(() => start(watcher, output));
  const restart = () => (lastRestart = lastRestart.then(again, again));
  context.subscriptions.push(
    watcher,
    output,
    vscode.commands.registerCommand("prml-sym.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("prml-sym") && restart()),
  );
  return restart();
};

exports.deactivate = stop;
