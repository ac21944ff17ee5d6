// Loads process.argv[2] as Node's main module, and writes one marked line of JSON for each event.
// It keeps to old syntax, since an old Node is one of the things that it has to report on.
(function () {
  'use strict';
  const { writeSync } = require('fs');
  const Module = require('module');
  const { pathToFileURL } = require('url');
  const stringify = JSON.stringify;
  const later = setTimeout;
  const leave = process.reallyExit.bind(process);

  const TURN_MS = 2;
  // An import() that nobody awaits is over once no file has been read for this many turns.
  const QUIET_TURNS = 10;
  // Code that reads files without end has loaded all the same.
  const MOST_TURNS = 2000;
  // A top-level await that reads nothing for this long is taken to be the server at work.
  const AWAIT_TURNS = 500;
  // Code that printed an error and has nothing left to do ends well within this time.
  const LEAVING_MS = 100;

  process.argv.splice(1, 1);
  const entry = process.argv[1];
  // A loader's own thread reads files unseen.
  const hasLoader = /--import|loader/.test(process.execArgv.join(' ') + process.env.NODE_OPTIONS);
  let loaded = false;
  let ended = false;
  let logged;
  // Either shows that a printed error did not end the work: the code takes requests, or has since started a program.
  let serving = false;
  let wentOn = false;
  const refusedAddons = new Map();

  /** @param {object} event */
  function tell(event) {
    let rest = Buffer.from('\n\0selfcheck ' + stringify(event) + '\n');
    while (rest.length > 0) {
      try {
        rest = rest.slice(writeSync(1, rest));
      } catch (error) {
        if (error.code !== 'EAGAIN') leave(1);
      }
    }
  }

  /** @returns {string[]} the paths and URLs of all that was loaded */
  function loadedFiles() {
    const found = Object.keys(Module._cache);
    try {
      const session = new (require('inspector').Session)();
      session.connect();
      session.on('Debugger.scriptParsed', (message) => found.push(message.params.url));
      session.post('Debugger.enable');
      session.disconnect();
    } catch (error) {
      // A Node without the inspector lists only its CommonJS modules.
    }
    return found;
  }

  /** @param {object} outcome */
  function conclude(outcome) {
    if (!ended) tell(Object.assign({ files: loadedFiles() }, outcome));
    ended = true;
  }

  /** @param {*} thrown @returns {object[]} it and its causes */
  function describe(thrown) {
    const errors = [];
    for (let error = Object(thrown); errors.length < 8; error = Object(error.cause)) {
      const text = (key) => (typeof error[key] === 'string' ? error[key] : '');
      errors.push({
        name: text('name'), code: text('code'), message: text('message'), stack: text('stack'),
        requirers: Array.isArray(error.requireStack) ? error.requireStack.map(String) : [], addon: refusedAddons.get(error),
      });
      if (!error.cause) break;
    }
    return errors;
  }

  /** @param {*} thrown */
  function fail(thrown) {
    conclude({ errors: describe(thrown) });
    if (!(thrown instanceof SyntaxError)) leave(1);
    // Only Node's own last words have the place at which an ES module does not parse.
    process.removeAllListeners('uncaughtException').removeAllListeners('unhandledRejection');
    process.nextTick(() => { throw thrown; });
  }

  /** @param {*} thrown */
  function failUnlessServing(thrown) {
    if (!/^(listen|bind|connect|getaddrinfo)$/.test(Object(thrown).syscall)) fail(thrown);
  }

  /** @returns {boolean} */
  function isReading() {
    if (process.getActiveResourcesInfo) return process.getActiveResourcesInfo().some((name) => /^(FSReq|CloseReq|FileHandleCloseReq)/.test(name));
    return process._getActiveRequests().length > 0;
  }

  /** @returns {boolean} whether an end at this point would be for the error that was printed */
  function hasGivenUp() {
    return Boolean(logged) && !serving && !wentOn;
  }

  function finish() {
    conclude({ finished: true, awaiting: !loaded });
    leave(0);
  }

  /** @param {object} owner @param {string} name @param {function(Array): void} notice is told the arguments of each call */
  function observe(owner, name, notice) {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, values) {
        notice(values);
        return Reflect.apply(original, self, values);
      },
    });
  }

  /** @param {Array} values what is printed, which may be an error or only the loader's words for one */
  function notePrinted(values) {
    const words = /Cannot find (module|package) '[^]*/.exec(values.filter((value) => typeof value === 'string').join(' '));
    const error = values.find((value) => value instanceof Error) || (words && { code: 'MODULE_NOT_FOUND', message: words[0] });
    if (error) {
      logged = error;
      wentOn = false;
    } else if (!(logged instanceof Error)) {
      // Mere words count only as the last words.
      logged = undefined;
    }
  }

  /** @param {number} quiet @param {number} sinceLoaded */
  function watch(quiet, sinceLoaded) {
    const settled = loaded && (quiet >= QUIET_TURNS || sinceLoaded >= MOST_TURNS);
    if (settled || (!hasLoader && quiet >= AWAIT_TURNS)) {
      // Code that gives up may set its status and leave the rest to Node, whose loop this watch keeps alive.
      if (Number(process.exitCode)) process.exit();
      // Without this watch, Node leaves by itself if nothing else is at work.
      return hasGivenUp() ? later(finish, LEAVING_MS).unref() : finish();
    }
    later(() => watch(isReading() ? 0 : quiet + 1, loaded ? sinceLoaded + 1 : 0), TURN_MS);
  }

  const dlopen = process.dlopen;
  process.dlopen = function (module, file) {
    tell({ opening: file });
    try {
      return dlopen.apply(this, arguments);
    } catch (error) {
      refusedAddons.set(error, file);
      throw error;
    } finally {
      tell({ opening: '' });
    }
  };

  // Many servers catch what their main function throws, print it and exit.
  console.error = console.log = function () { notePrinted(Array.from(arguments)); };
  process.stdin.on('newListener', (event) => { serving = serving || event === 'data' || event === 'readable'; });
  // This script came through stdin, which has therefore ended and tells of no further reader.
  observe(process.stdin, 'resume', () => { serving = true; });
  const { Readable } = require('stream');
  if (Readable.toWeb) observe(Readable, 'toWeb', (values) => { serving = serving || values[0] === process.stdin; });
  for (const name of ['read', 'readSync', 'readFile', 'readFileSync', 'open', 'openSync']) {
    observe(require('fs'), name, (values) => { serving = serving || values[0] === 0 || values[0] === '/dev/stdin'; });
  }
  observe(require('net').Server.prototype, 'listen', () => { serving = true; });
  observe(require('dgram').Socket.prototype, 'bind', () => { serving = true; });
  observe(require('net').Socket.prototype, 'connect', () => { wentOn = true; });
  observe(require('child_process').ChildProcess.prototype, 'spawn', () => { wentOn = true; });
  for (const name of ['spawnSync', 'execFileSync', 'execSync']) observe(require('child_process'), name, () => { wentOn = true; });
  process.on('exit', (status) => {
    const midway = /Module\._compile|ModuleJob(Sync)?\.run/.test(new Error().stack);
    if (status && logged) conclude({ errors: describe(logged) });
    if (hasGivenUp()) conclude({ errors: describe(logged), onlyPrinted: true });
    conclude({ finished: !status && !midway });
  });
  process.on('uncaughtException', failUnlessServing).on('unhandledRejection', failUnlessServing);
  Error.stackTraceLimit = 100;

  tell({ opening: '' });
  // From a timer, so that no frame of this script's own start is taken for the server's.
  later(() => {
    try {
      Module.runMain(entry);
    } catch (error) {
      return fail(error);
    }
    loaded = Boolean(Module._cache[entry] && Module._cache[entry].loaded);
    // This joins the load that has begun, and does not run the module again.
    if (!loaded) import(pathToFileURL(entry).href).then(() => { loaded = true; }, fail);
    watch(0, 0);
  }, 0);
})();
