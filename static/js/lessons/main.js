/** The lessons page of a running Sokoscope, whose searches are live and whose class can follow. */

import { writeLink } from "../links/search.js";
import { Connection } from "../net/connection.js";
import { request } from "../net/http.js";
import { mountClassroom } from "../room/classroom.js";
import { watchConnection } from "../ui/messages.js";
import { showLessons } from "./page.js";

/** @type {Connection} */
let connection;

await showLessons({
  entries: await request("lessons").catch((error) => [{ id: "", fault: String(error.message) }]),
  getLesson: (id) => request(`lessons/${encodeURIComponent(id)}`),
  source() {
    connection = new Connection();
    return connection.createRun();
  },
  mount(explorer) {
    watchConnection(connection);
    return mountClassroom(explorer, connection);
  },
  openInSearch: ({ state }) => location.assign(writeLink(state)),
});
