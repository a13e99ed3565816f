// The scene folds away when a fight begins, to leave its room to the fight. New words or a new picture unfold it.

const live = document.getElementById("live");

const fighting = () => Boolean(live.querySelector("#now :is(.board.fight, .contest)"));
const staged = () =>
  [live.querySelector("#scene details")?.textContent, live.querySelector("#shown-picture img")?.src].join();

let was = { fighting: false, staged: staged() };

function review() {
  const now = { fighting: fighting(), staged: staged() };
  const scene = live.querySelector("#scene details");
  if (scene && now.staged !== was.staged) scene.open = true;
  else if (scene && now.fighting !== was.fighting) scene.open = !now.fighting;
  was = now;
}

document.addEventListener("updated", review);
review();
