//! Grading of attempts in bulk: the answer within free text, its verdict, and summaries.
