-- A sliding window over a stream, beside a few figures that are kept for good.
import Data.List (foldl')
import qualified Data.Sequence as Seq
import Work

data State = State !(Seq.Seq Int) ![Int]

main :: IO ()
main = case foldl' slide (State Seq.empty []) [1 .. 600000] of
  State window marks -> print (sum window, length marks)
  where
    slide (State window marks) i = let n = work 8 i in n `seq`
      State (Seq.drop (length window - 150000) window Seq.|> n)
            (if i `mod` 500 == 0 then n : marks else marks)
