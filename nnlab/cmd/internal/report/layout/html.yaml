to: html5
html-math-method:
  method: mathml
template: body.html
table-of-contents: true
