module.exports = (quantities) =>
  require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const [id, name, ...words] = line.split(" ");
    let answer;
    try {
      answer = name in quantities ? quantities[name](...words.map(Number)) : "skip";
    } catch (error) {
      answer = `error ${error}`;
    }
    console.log(`= ${id} ${answer}`);
  });
