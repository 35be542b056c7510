import { render } from "preact";
import { App } from "./panels/app";
import { Session } from "./session";

const session = new Session();
render(<App session={session} />, document.body.appendChild(document.createElement("div")));
session.start();
