"""Who is annotating, and whether they see the detector's proposals."""

from qabrowser.ui.commands import Command, Menu
from qabrowser.ui.editing import prompts
from qabrowser.ui.editing.editor import Editor
from qabrowser.ui.options import ANNOTATOR, BLIND


def declare(editor: Editor) -> None:
    window = editor.window

    def set_name(name: str) -> None:
        if (name := " ".join(name.split())) != ANNOTATOR.get():
            ANNOTATOR.set(name)
            window.reload()

    def ask_name() -> None:
        message = (
            "With a name, your corrections go to a file of your own. Leave it empty to use the shared one."
        )
        prompts.ask_name(window, "Annotator", message, ANNOTATOR.get(), [], set_name)

    def set_blind(is_blind: bool) -> None:
        BLIND.set(is_blind)
        window.reload()

    def remind() -> None:
        """Both settings outlast the session, and either could make a meeting look as if work were lost."""
        if editor.session.document is None:
            return
        options, said, actions = editor.document.options, [], {}
        if options.annotator:
            said.append(
                f"You are annotating as {options.annotator}, in {editor.document.saver.state.path.name}."
            )
            actions["Change name…"] = ask_name
        if options.blind:
            said.append("You are working blind: the detector's proposals are hidden.")
            actions["Show proposals"] = blind.trigger
        if said:
            window.notices.show(" ".join(said), key="annotator", actions=actions)

    window.commands.add(
        Command("annotator.name", "Annotator's name…", Menu.LABEL, "Ctrl+Shift+N", "others"), ask_name
    )
    blind = window.commands.add(
        Command("annotator.blind", "Work blind", Menu.LABEL, "Ctrl+Shift+B", "others", checkable=True),
        set_blind,
    )
    blind.setChecked(BLIND.get())
    editor.session.document_changed.connect(remind)
    remind()
