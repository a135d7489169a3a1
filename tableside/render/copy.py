"""The buttons that copy a result or a round as a post."""

COPY_BUTTONS = (
    '<div class="ts-copy" role="group" aria-label="Copy"><span>Copy</span>'
    '<button type="button" data-copy="text">Text</button>'
    '<button type="button" data-copy="markdown">Markdown</button>'
    '<button type="button" data-copy="bbcode">BBCode</button></div>'
)
