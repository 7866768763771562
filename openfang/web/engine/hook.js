// The only code that runs beside the page's own. It notes what an isolated world cannot see: click listeners,
// closed shadow roots, and the timers and requests that an action starts. js/hook_client.js asks for them.
(channel) => {
  const { apply } = Reflect;
  const { addEventListener, dispatchEvent } = EventTarget.prototype;
  const { then } = Promise.prototype;
  const { CustomEvent, FocusEvent, MessageChannel, WeakRef } = window;
  const { stringify } = JSON;
  const now = performance.now.bind(performance);
  const listen = (target, type, listener) => apply(addEventListener, target, [type, listener, true]);
  const tell = (event, target = window) => apply(dispatchEvent, target, [event]);
  const wrap = (owner, name, trap) => (owner[name] = new Proxy(owner[name], { apply: trap }));

  // Elements

  const POINTER_EVENTS = new Set(["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"]);
  const MAX_UNREPORTED = 20000;
  let listening = [];
  let closedRoots = [];

  function noteListener(target) {
    if (!(target instanceof Element)) return;
    if (listening.length >= MAX_UNREPORTED) listening = listening.slice(MAX_UNREPORTED / 2);
    listening.push(new WeakRef(target));
  }

  wrap(EventTarget.prototype, "addEventListener", (native, target, args) => {
    if (POINTER_EVENTS.has(args[0])) noteListener(target);
    return apply(native, target, args);
  });
  for (const { prototype } of [HTMLElement, SVGElement]) {
    const property = Object.getOwnPropertyDescriptor(prototype, "onclick");
    wrap(property, "set", (native, target, args) => {
      if (args[0]) noteListener(target);
      return apply(native, target, args);
    });
    Object.defineProperty(prototype, "onclick", property);
  }
  wrap(Element.prototype, "attachShadow", (native, host, args) => {
    const root = apply(native, host, args);
    if (root.mode === "closed") closedRoots.push(new WeakRef(root));
    return root;
  });

  listen(window, `${channel}:elements`, () => {
    // No event can carry a closed root out, but the other world can follow a node that it already holds into one.
    for (const root of closedRoots.splice(0).map((held) => held.deref())) {
      if (!root) continue;
      const probe = document.createComment("");
      tell(new FocusEvent(`${channel}:probe`, { relatedTarget: probe }));
      root.append(probe);
      tell(new CustomEvent(`${channel}:root`));
      probe.remove();
    }
    listening = listening.filter((held) => {
      const element = held.deref();
      if (element?.isConnected) tell(new CustomEvent(`${channel}:listener`, { composed: true }), element);
      return element && !element.isConnected;
    });
  });

  // Work

  const MAX_JOBS = 2000;
  const MAX_REPEATS = 3; // more than this from one place is a poll, a countdown or an animation
  let jobs = new Set(); // of the current action; loading the page is the first. Null between actions.
  let repeats = new Map();
  let timers = new Map();
  let inBackground = false;
  const taskEnd = new MessageChannel();
  taskEnd.port1.onmessage = () => (inBackground = false);

  function begin(job, source) {
    if (!jobs || inBackground || jobs.size >= MAX_JOBS) return job;
    repeats.set(source, (repeats.get(source) ?? 0) + 1);
    if (repeats.get(source) <= MAX_REPEATS) jobs.add(Object.assign(job, { started: now() }));
    return job;
  }

  // Whatever the page starts from here to the end of this task has the same cause as `job`.
  function resume(job) {
    if (!jobs) return;
    job.ended = now();
    const wasInBackground = inBackground;
    inBackground = !jobs.has(job);
    if (inBackground && !wasInBackground) taskEnd.port2.postMessage(0);
  }

  function follow(promise, job) {
    const fail = (error) => {
      resume(job);
      throw error;
    };
    return apply(then, promise, [(value) => (resume(job), value), fail]);
  }

  // Batch and GraphQL requests all go to one address, and only their bodies tell them from a poll.
  const beginRequest = (method, url, body, keepalive = false) =>
    begin(
      { method: String(method).toUpperCase(), url: String(url), keepalive },
      `${method} ${url} ${typeof body === "string" ? body.slice(0, 300).replace(/\d+/g, "") : ""}`,
    );

  for (const name of ["setTimeout", "setInterval"]) {
    wrap(window, name, (native, self, [callback, ...rest]) => {
      if (typeof callback !== "function") return apply(native, self, [callback, ...rest]);
      const job = { delay: Number(rest[0]) || 0 };
      if (jobs) {
        const source = apply(Function.prototype.toString, callback, []).slice(0, 200);
        job.opens = /(?<![.\w])(?:window\.)?open\(/.test(source); // a tab, which is the action's result
        begin(job, `${job.delay} ${source}`);
      }
      function run(...args) {
        if (job.ended) jobs?.delete(job); // only an interval's first tick belongs to the action
        resume(job);
        return apply(callback, this, args);
      }
      const id = apply(native, self, [run, ...rest]);
      if (jobs?.has(job)) timers.set(id, job);
      return id;
    });
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (native, self, args) => {
      const job = timers.get(args[0]);
      if (job && !job.ended && jobs?.delete(job)) repeats.clear(); // a debounce starts again, and is no poll
      return apply(native, self, args);
    });
  }

  const jobOf = new WeakMap();
  wrap(window, "fetch", (native, self, args) => {
    const [resource, options] = args;
    const job = beginRequest(
      options?.method ?? resource?.method ?? "GET",
      resource?.url ?? resource,
      options?.body,
      options?.keepalive,
    );
    return apply(then, follow(apply(native, self, args), job), [(response) => (jobOf.set(response, job), response)]);
  });
  for (const name of ["arrayBuffer", "blob", "json", "text"]) {
    wrap(Response.prototype, name, (native, response, args) => {
      const job = jobOf.get(response);
      if (!job) return apply(native, response, args);
      job.ended = undefined;
      return follow(apply(native, response, args), job);
    });
  }

  const opened = new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (native, request, args) => {
    if (!opened.has(request)) {
      listen(request, "readystatechange", () => request.readyState === 4 && resume(jobOf.get(request) ?? {}));
    }
    opened.set(request, args.slice(0, 2));
    return apply(native, request, args);
  });
  wrap(XMLHttpRequest.prototype, "send", (native, request, args) => {
    if (opened.has(request)) jobOf.set(request, beginRequest(opened.get(request)[0], opened.get(request)[1], args[0]));
    return apply(native, request, args);
  });

  for (const name of ["add", "put", "delete"]) {
    wrap(IDBObjectStore.prototype, name, (native, store, args) => {
      begin({ stores: true, ended: now() }, "stores");
      return apply(native, store, args);
    });
  }

  // An application loads its editor, or all of itself, by adding a script.
  const source = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, "src");
  wrap(source, "set", (native, script, args) => {
    const job = beginRequest("GET", args[0]);
    for (const type of ["load", "error"]) listen(script, type, () => resume(job));
    return apply(native, script, args);
  });
  Object.defineProperty(HTMLScriptElement.prototype, "src", source);

  for (const type of ["pointerdown", "click", "keydown", "input"]) listen(window, type, () => (inBackground = false));
  listen(window, `${channel}:begin`, () => ([jobs, repeats, timers] = [new Set(), new Map(), new Map()]));
  listen(window, `${channel}:end`, () => (jobs = null));
  listen(window, `${channel}:jobs`, () => {
    tell(new CustomEvent(`${channel}:answer`, { detail: stringify([...(jobs ?? [])]) }));
  });
};
