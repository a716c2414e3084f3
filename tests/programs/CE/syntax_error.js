// says: syntax_error.js:2
const = 1;
