import { parseArgs } from 'node:util';
import open from 'open';
import { serveApp } from './app-server.ts';
import { flag, numberIn, text, userPath, type Command } from './command.ts';
import { findWeights } from './weights.ts';

/** Saved runs belong to an origin, so the port stays the same from one start to the next. */
const USUAL_PORT = 4173;

export const command: Command = {
  usage: `likeness [open] [options]
  Serves the app on this machine and opens it.

  --port N             Default ${USUAL_PORT}. The browser keeps saved runs apart by port.
  --host ADDRESS       Default 127.0.0.1. Use 0.0.0.0 to serve a classroom.
  --clip-weights FILE  CLIP's vision_model.onnx, to serve with the app.
  --no-open            Only print the address.`,

  async run(args) {
    const { values } = parseArgs({
      args,
      options: { port: text, host: text, 'clip-weights': text, 'no-open': flag },
    });
    const file = values['clip-weights'];
    const found = await findWeights({ file: file && userPath(file), download: false });
    const options = { host: values.host, weights: 'path' in found ? found.path : undefined };
    const port = numberIn('port', values.port ?? String(USUAL_PORT), { min: 0, max: 65_535 });
    const site = await serveApp({ ...options, port }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EADDRINUSE' || values.port) throw error;
      console.error(`Port ${port} is taken, so runs saved there will not be listed.`);
      return serveApp(options);
    });
    console.log(`Likeness is at ${site.url} (Ctrl+C stops it)`);
    if (!values['no-open'] && process.stdout.isTTY) await open(site.url).catch(() => undefined);
    return 0;
  },
};
