findings:
  lines_left_out:
    title: Lines that are not observations
    text: "In {files:code}, {count:|line|lines} {lines} {count:|holds a title, labels or a note, and was|hold titles, labels or notes, and were} left out."
    summaries: "In {files:code}, {count:|line|lines} {lines} {count:|holds|hold} the sums, means or standard deviations of other rows, and {count:|was|were} left out."
    inferred: "In {files:code}, {count:|line|lines} {lines} {count:|equals|equal} the sums, means or standard deviations of other rows, and {count:|was|were} left out, although no label says so. If {count:|it is a real row|they are real rows}, write `all_rows: true` under `data`."
